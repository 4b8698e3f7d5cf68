"""The page that makes a deck from a list, or replaces the cards of one that exists."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.services.lookup import actor
from common.errors import Conflict, Refused
from common.front.limits import takes_files
from common.web import rate_limits
from decks.models import Deck
from decks.services import editing, queries
from decks.services.legality import refusal
from decks.views.forms import DeckTextForm
from games.trading.decks.list_lines import MAX_BYTES, BadDeck, list_text
from tabular import SMALL_TABLE, read_within


@login_required
@takes_files(MAX_BYTES)
def import_list(request: HttpRequest, deck_id: int | None = None) -> HttpResponse:
    user = actor(request)
    deck = None if deck_id is None else editing.own_deck(user, deck_id)
    if request.method != "POST":
        return _show(request, deck, DeckTextForm(deck=deck))
    rate_limits.spend(request, "deck_work")
    typed = request.POST.copy()
    form = DeckTextForm(typed, deck=deck)
    try:
        if file := request.FILES.get("file"):
            # A file's text goes into the box, where its lines can be corrected.
            typed["text"] = _text_of(file, typed.get("encoding", ""))
        if form.is_valid():
            return redirect(_store(request, deck, form))
    except Refused as error:
        return _show(request, deck, form, error.status, error)
    return _show(request, deck, form, Conflict.status if form.conflicts else Refused.status)


def _text_of(file: "UploadedFile[bytes]", encoding: str) -> str:
    try:
        # One byte over the limit is enough to have a file refused.
        return read_within(SMALL_TABLE, list_text, file.read(MAX_BYTES + 1), encoding)
    except BadDeck as error:
        raise refusal("", error.problems, code=error.problems[0].code, field="list") from error


def _store(request: HttpRequest, deck: Deck | None, form: DeckTextForm) -> Deck:
    user, given, changed = actor(request), form.cleaned_data, form.changed_data
    name = given["name"] if "name" in changed and given["name"] else None
    if deck and "text" not in changed:
        return editing.update_deck(user, deck.pk, name=name)
    listed = editing.read_list_to_store(given["text"], skip_unread=given["skip_unread"])
    name = name or listed.title
    if deck:
        deck = editing.update_deck(user, deck.pk, name=name, card_ids=listed.card_ids, version=deck.version)
    else:
        deck = editing.create_deck(user, name or "", listed.card_ids)
    for warning in listed.warnings:
        messages.warning(request, warning)
    return deck


def _show(
    request: HttpRequest,
    deck: Deck | None,
    form: DeckTextForm,
    status: int = 200,
    error: Refused | None = None,
) -> HttpResponse:
    context = {"deck": deck, "mine": True, "form": form, "error": error}
    stored = {"exported": queries.deck_text(deck)} if deck else {}
    return render(request, "decks/import.html", context | stored, status=status)
