"""The list of decks, a deck's own page, and what can be done from there."""

import secrets

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.services.lookup import actor, viewer
from common.errors import NotFound
from common.web import rate_limits
from common.web.paging import page_of
from decks.models import Deck
from decks.services import editing, queries
from decks.services.legality import assess_counts
from decks.views import downloads
from decks.views.deck_summary import requested_rules, summarise_deck
from games.trading.cards import Card
from games.trading.cards.people import house_fighter
from games.trading.decks.analysis import gas_cost, sample_hand
from games.trading.decks.rules import STANDARD
from games.trading.enums import Discipline, RuleSet
from registry.card_art.photo_urls import Portrait, portraits
from registry.cards.playable import playable_cards

DECKS_A_PAGE = 24


@never_cache
@require_safe
def deck_list(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    mine = list(user.decks.all()) if user else []
    published = queries.search_decks(Deck.objects.filter(published=True), request.GET.get("q", ""))
    if (discipline := request.GET.get("discipline")) in list(Discipline):
        published = published.filter(discipline=discipline)
    page = page_of(request, published.select_related("owner"), DECKS_A_PAGE)
    fighters = playable_cards(deck.fighter_id for deck in (*mine, *page))
    photos = portraits(list(fighters))

    def with_fighter(deck: Deck) -> tuple[Deck, Card | None, Portrait]:
        return deck, fighters.get(deck.fighter_id), photos.get(deck.fighter_id, "")

    context = {
        "mine": list(map(with_fighter, mine)),
        "published": list(map(with_fighter, page)),
        "page": page,
        "starters": [(discipline, house_fighter(discipline)) for discipline in Discipline],
        "purse": STANDARD.purse,
    }
    return render(request, "decks/list.html", context)


@never_cache
@require_safe
def deck_page(request: HttpRequest, deck_id: int) -> HttpResponse:
    user = viewer(request)
    deck = editing.visible_deck(user, deck_id)
    context = {
        "deck": deck,
        "mine": deck.owner == user,
        "summary": summarise_deck(deck.counts, requested_rules(request) or deck.rules),
        "rule_sets": list(RuleSet),
        "photo": portraits([deck.fighter_id]).get(deck.fighter_id, ""),
    }
    return render(request, "decks/deck.html", context)


@require_safe
def hand(request: HttpRequest, deck_id: int) -> HttpResponse:
    deck = editing.visible_deck(viewer(request), deck_id)
    assessment = assess_counts(deck.counts)
    cards = [
        (card, gas_cost(card, assessment.fighter)) for card in sample_hand(assessment, secrets.token_hex())
    ]
    return render(request, "decks/parts/hand.html", {"cards": cards})


@require_safe
def export(request: HttpRequest, deck_id: int) -> HttpResponse:
    return downloads.list_download(editing.visible_deck(viewer(request), deck_id))


@require_safe
def print_and_play(request: HttpRequest, deck_id: int) -> HttpResponse:
    rate_limits.spend(request, "prints")
    return downloads.cards_download(editing.visible_deck(viewer(request), deck_id))


@never_cache
@require_safe
def compare(request: HttpRequest, deck_id: int) -> HttpResponse:
    user = viewer(request)
    deck = editing.visible_deck(user, deck_id)
    other = editing.deck_from_parameter(user, request.GET.get("with", ""))
    context: dict[str, object] = {"deck": deck, "other": other, "mine": deck.owner == user}
    context["choices"] = [choice for choice in queries.decks_to_offer(user, other) if choice != deck]
    if other:
        before, after = deck.counts, other.counts
        context["changes"] = queries.card_changes(before, after)
        context["shared"] = sum(min(count, after.get(id, 0)) for id, count in before.items())
        context["sides"] = [
            (deck, summarise_deck(before, deck.rules)),
            (other, summarise_deck(after, other.rules)),
        ]
    return render(request, "decks/compare.html", context)


@login_required
@never_cache
@require_safe
def history(request: HttpRequest, deck_id: int) -> HttpResponse:
    deck = editing.own_deck(actor(request), deck_id)
    return render(
        request, "decks/history.html", {"deck": deck, "mine": True, "versions": queries.history(deck)}
    )


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    """Make an empty deck, a copy of a starter, or a ready-made deck for a Fighter card."""
    if fighter := request.POST.get("fighter"):
        return redirect("decks:build", editing.create_deck(actor(request), *editing.ready_made(fighter)).pk)
    starter = request.POST.get("starter")
    if not starter:
        return redirect("decks:build", editing.create_deck(actor(request), "", ()).pk)
    if starter not in list(Discipline):
        raise NotFound(_("There is no starter deck for that discipline."))
    name, ids = editing.starter_name(Discipline(starter)), editing.starter_ids(Discipline(starter))
    return redirect(editing.create_deck(actor(request), name, ids))


@require_POST
def copy(request: HttpRequest, deck_id: int) -> HttpResponse:
    return redirect("decks:build", editing.copy_deck(actor(request), deck_id).pk)


@require_POST
def publish(request: HttpRequest, deck_id: int) -> HttpResponse:
    deck = editing.update_deck(actor(request), deck_id, published=request.POST.get("published") == "true")
    news = (
        _("Published: anyone can see, copy and play it.")
        if deck.published
        else _("The deck is private again.")
    )
    messages.success(request, news)
    return redirect(deck)


@require_POST
def restore(request: HttpRequest, deck_id: int, number: int) -> HttpResponse:
    deck = editing.restore_version(actor(request), deck_id, number)
    messages.success(request, _("The cards of version %(number)s are back.") % {"number": number})
    return redirect("decks:history", deck.pk)


@require_POST
def delete(request: HttpRequest, deck_id: int) -> HttpResponse:
    editing.delete_deck(actor(request), deck_id)
    messages.success(request, _("The deck is deleted."))
    return redirect("decks:list")
