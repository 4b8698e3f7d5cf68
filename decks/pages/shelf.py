from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.lookup import viewer
from decks import services
from decks.legality import assess_counts


def deck_page(request: HttpRequest, deck_id: int) -> HttpResponse:
    deck = services.deck_to_play(viewer(request), deck_id)
    return render(request, "decks/deck.html", {"deck": deck, "assessment": assess_counts(deck.counts)})
