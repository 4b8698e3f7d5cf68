"""A deck as a file, for pages and the API alike."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from common.errors import Refused
from decks.legality import assess_counts
from decks.models import Deck
from decks.reading import deck_text, file_name
from registry.faces.printing import cards_pdf

MOST_PRINTED = 72


def list_download(deck: Deck) -> HttpResponse:
    return download(deck_text(deck).encode(), "text/plain; charset=utf-8", file_name(deck, "txt"))


def cards_download(deck: Deck) -> HttpResponse:
    """Every copy of every card, to cut out."""
    cards = assess_counts(deck.counts).cards
    if len(cards) > MOST_PRINTED:
        message = f"The deck has {len(cards)} cards, and at most {MOST_PRINTED} can be printed at once."
        raise Refused(message, code="too_large")
    return download(cards_pdf(card.id for card in cards), "application/pdf", file_name(deck, "pdf"))


def download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(content_type != "application/pdf", name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
