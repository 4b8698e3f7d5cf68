"""The front page."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.services.lookup import viewer
from binders.following.feed import Feed
from binders.services.packs import waiting_packs
from bouts.matchmaking.queue import games_on_offer
from bouts.services import listings
from common.db.built_once import built_once
from games.trading.cards import Card as PlayableCard
from games.trading.cards.people import house_fighter
from games.trading.enums import CardType, Discipline, Tier
from registry.card_art.photo_urls import Portrait, portrait
from registry.models import Card
from registry.public.bills import headline_shows
from registry.public.lookup import published_cards
from registry.public.rises import risen_this_week
from registry.shows.posters import Names

BOUTS_SHOWN = 5
RISES_SHOWN = 3
SHOWS_SHOWN = 2
STORIES_SHOWN = 3
_FEATURED = (
    (Tier.WORLD_CHAMPION, Discipline.MUAY_THAI),
    (Tier.LEGEND, Discipline.TAEKWONDO),
    (Tier.ELITE, Discipline.BOXING),
)


def featured_fighters() -> list[tuple[PlayableCard, Portrait, str]]:
    """Return three adults for the front page, with their photos and records.

    House fighters stand in on a new site.
    """
    ids: list[str | None] = []
    for tier, discipline in _FEATURED:
        ids.append(_best_other(ids, tier, discipline) or _best_other(ids, tier, None))
    cards = published_cards().in_bulk(filter(None, ids))
    return [
        _as_shown(cards[id]) if id in cards else (house_fighter(discipline), "", "")
        for id, (_tier, discipline) in zip(ids, _FEATURED, strict=True)
    ]


def _as_shown(card: Card) -> tuple[PlayableCard, Portrait, str]:
    return card.playable(), portrait(card), card.revision.record if card.revision else ""


def _best_other(taken: list[str | None], tier: Tier, discipline: Discipline | None) -> str | None:
    return next((id for (id,) in _best_cards(tier=tier, discipline=discipline) if id not in taken), None)


@built_once
def _best_cards(*, tier: Tier, discipline: Discipline | None) -> QuerySet[Card, Any]:
    people = Card.objects.published().filter(type=CardType.FIGHTER, profile__protection="")
    best = people.filter(tier_rank__lte=tier.rank).order_by("-tier_rank", "search_name", "id")
    return (best.in_discipline(discipline) if discipline else best).values_list("pk")[: len(_FEATURED)]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    feed, names = Feed(user) if user else None, Names()
    context = {
        "headliners": featured_fighters(),
        "rises": [(rise, rise.card.playable(), portrait(rise.card)) for rise in risen_this_week(RISES_SHOWN)],
        "shows": headline_shows(SHOWS_SHOWN, names),
        "upcoming": feed.upcoming(1, names) if feed else [],
        "stories": feed.stories(STORIES_SHOWN) if feed else [],
        "games": games_on_offer(),
        "your_move": listings.your_move(user)[:BOUTS_SHOWN] if user else [],
        "packs": len(waiting_packs(user)) if user else 0,
        "offers": user.trades_received.open().count() if user else 0,
    }
    return render(request, "operations/home.html", context)
