"""The front page, the health check, and the page that creates the first administrator."""

from typing import Any

from allauth.account.forms import SignupForm
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.services.lookup import viewer
from binders.following.feed import Feed
from binders.services.packs import waiting_packs
from bouts.matchmaking.queue import games_on_offer
from bouts.services import listings
from common import disk
from common.db.built_once import built_once
from games.trading.cards import Card as PlayableCard
from games.trading.cards.people import house_fighter
from games.trading.enums import CardType, Discipline, Tier
from operations.models import Installation
from operations.services import first_administrator, site_pages
from registry.card_art.photo_urls import Portrait, portrait
from registry.models import Card
from registry.public.bills import headline_shows
from registry.public.lookup import published_cards
from registry.public.rises import risen_this_week
from registry.shows.posters import Names

_FEATURED = (
    (Tier.WORLD_CHAMPION, Discipline.MUAY_THAI),
    (Tier.LEGEND, Discipline.TAEKWONDO),
    (Tier.ELITE, Discipline.BOXING),
)


def featured_fighters() -> list[tuple[PlayableCard, Portrait]]:
    """Return three adults for the front page, with their photos. House fighters stand in on a new site."""
    ids: list[str | None] = []
    for tier, discipline in _FEATURED:
        ids.append(_best_other(ids, tier, discipline) or _best_other(ids, tier, None))
    cards = published_cards().in_bulk(filter(None, ids))
    return [
        (cards[id].playable(), portrait(cards[id])) if id in cards else (house_fighter(discipline), "")
        for id, (_tier, discipline) in zip(ids, _FEATURED, strict=True)
    ]


def _best_other(taken: list[str | None], tier: Tier, discipline: Discipline | None) -> str | None:
    return next((id for (id,) in _best_cards(tier=tier, discipline=discipline) if id not in taken), None)


@built_once
def _best_cards(*, tier: Tier, discipline: Discipline | None) -> QuerySet[Card, Any]:
    people = Card.objects.published().filter(type=CardType.FIGHTER, profile__protection="")
    best = people.filter(tier_rank__lte=tier.rank).order_by("-tier_rank", "search_name", "id")
    return (best.in_discipline(discipline) if discipline else best).values_list("pk")[: len(_FEATURED)]


BOUTS_SHOWN = 5
RISES_SHOWN = 4
SHOWS_SHOWN = 3
STORIES_SHOWN = 3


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


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Say whether the database answers and the disk has room."""
    room = disk.room()
    ready = room is not disk.Room.FULL
    try:
        Installation.objects.exists()
    except DatabaseError:
        ready = False
    trouble = {} if room is disk.Room.ENOUGH else {"disk": room}
    return JsonResponse({"ready": ready, **trouble}, status=200 if ready else 503)


@require_http_methods(["GET", "POST"])
@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    first_administrator.check_token(token)
    form = SignupForm(request.POST or None)
    if form.is_valid():
        login(request, first_administrator.appoint(token, lambda: form.save(request)))
        messages.success(request, gettext("The site is yours."))
        return redirect("admin:index")
    return render(request, "operations/setup.html", {"form": form})


def site_facts(request: HttpRequest) -> dict[str, object]:
    """Tell every template if this is a demo, which of its own pages are set, and if it sends mail."""
    return {"installation": SimpleLazyObject(site_pages.footer), "sends_mail": settings.SENDS_MAIL}
