"""A deck as a file, for pages and the API alike."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from decks.models import Deck
from decks.reading import deck_text, file_name


def list_download(deck: Deck) -> HttpResponse:
    return download(deck_text(deck).encode(), "text/plain; charset=utf-8", file_name(deck, "txt"))


def download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(content_type != "application/pdf", name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
