"""A deck from text: a new one, or new cards for one that exists."""

from contextlib import suppress

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.lookup import actor
from accounts.models import User
from common import limits
from common.errors import Refused
from decks import reading, services
from decks.models import Deck
from decks.pages.forms import ImportForm
from games.trading.deck_lines import BadDeck, list_text


@login_required
def import_list(request: HttpRequest, deck_id: int | None = None) -> HttpResponse:
    user = actor(request)
    deck = None if deck_id is None else services.own_deck(user, deck_id)
    shown = {"text": reading.deck_text(deck), "version": deck.version} if deck else {}
    context = {"deck": deck, "mine": True, "form": ImportForm(initial=shown)}
    if request.method != "POST":
        return render(request, "decks/import.html", context)
    limits.spend(request, "deck_work")
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "decks/import.html", {**context, "form": form}, status=400)
    deck_list = form.deck_list()
    try:
        return redirect(_store(user, deck, deck_list, form))
    except Refused as error:
        # A file's text goes into the box, where its lines can be corrected.
        shown["text"] = form.cleaned_data["text"]
        with suppress(BadDeck):
            shown["text"] = list_text(deck_list)
        again = {"form": ImportForm(initial=shown), "error": error}
        return render(request, "decks/import.html", {**context, **again}, status=error.status)


def _store(user: User, deck: Deck | None, deck_list: bytes | str, form: ImportForm) -> Deck:
    title, ids = services.listed_ids(deck_list, skip_unread=form.cleaned_data["skip_unread"])
    if deck is None:
        return services.create_deck(user, title or "", ids)
    return services.update_deck(user, deck.pk, name=title, card_ids=ids, version=form.cleaned_data["version"])
