"""The front page, the health check, and the page that creates the first administrator."""

from allauth.account.forms import SignupForm
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import DatabaseError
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
from games.trading.cards import Card as PlayableCard
from games.trading.cards.people import house_fighter
from games.trading.enums import CardType, Discipline, Tier
from operations.models import Installation
from operations.services import first_administrator, site_pages
from registry.card_art.photo_urls import Portrait, portrait
from registry.models import Card
from registry.public.bills import headline_shows
from registry.public.rises import risen_this_week

_FEATURED = (
    (Tier.WORLD_CHAMPION, Discipline.MUAY_THAI),
    (Tier.LEGEND, Discipline.TAEKWONDO),
    (Tier.ELITE, Discipline.BOXING),
)


def featured_fighters() -> list[tuple[PlayableCard, Portrait]]:
    """Return three adults for the front page, with their photos. House fighters stand in on a new site."""
    people = Card.objects.published().filter(type=CardType.FIGHTER, profile__protection="")
    bill: list[tuple[PlayableCard, Portrait]] = []
    for tier, discipline in _FEATURED:
        others = people.exclude(pk__in=[card.id for card, _ in bill]).select_related("revision", "profile")
        best = others.filter(tier_rank__lte=tier.rank).order_by("-tier_rank", "search_name", "id")
        card = best.in_discipline(discipline).first() or best.first()
        bill.append((card.playable(), portrait(card)) if card else (house_fighter(discipline), ""))
    return bill


BOUTS_SHOWN = 5
RISES_SHOWN = 4
SHOWS_SHOWN = 3
STORIES_SHOWN = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    feed = Feed(user) if user else None
    context = {
        "headliners": featured_fighters(),
        "rises": [(rise, rise.card.playable(), portrait(rise.card)) for rise in risen_this_week(RISES_SHOWN)],
        "shows": headline_shows(SHOWS_SHOWN),
        "upcoming": feed.upcoming(1) if feed else [],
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
