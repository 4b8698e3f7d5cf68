"""Sends a deck as a text file or a PDF, for pages and the API alike."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from common.errors import Refused
from common.web.downloads import download
from decks.models import Deck
from decks.services.legality import assess_counts
from decks.services.queries import deck_text, file_name
from registry.card_art.printing import cards_pdf

MOST_PRINTED = 72


def list_download(deck: Deck) -> HttpResponse:
    return download(file_name(deck, "txt"), deck_text(deck))


def cards_download(deck: Deck) -> HttpResponse:
    """Return a PDF with every copy of every card in a deck, to cut out."""
    cards = assess_counts(deck.counts).cards
    if len(cards) > MOST_PRINTED:
        message = _("The deck has %(count)s cards, and at most %(most)s can be printed at once.") % {
            "count": len(cards),
            "most": MOST_PRINTED,
        }
        raise Refused(message, code="too_large")
    return download(file_name(deck, "pdf"), cards_pdf(card.id for card in cards))
