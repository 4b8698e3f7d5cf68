"""The campaign's poster, and the choice of a fighter to climb it."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.services.guests import log_in_as_guest
from accounts.services.lookup import actor, viewer
from binders.services.earning import EARNED_A_DAY, earned_on
from campaign.api.serializers import CampaignFightSerializer
from campaign.progress import Progress, titles_won
from campaign.services import climbing
from common.api.requests import validated
from common.web import rate_limits
from decks.services.legality import fighter_in_play
from games.trading.cards import FighterCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import house_fighter
from games.trading.enums import Discipline
from registry.card_art.photo_urls import Portrait, portraits
from registry.cards.playable import playable_cards


@require_safe
@never_cache
def poster(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    progress = Progress.of(user)
    fighter, step = progress.fighter, progress.next_step
    photos = portraits(card.id for card in (fighter, *(each.opponent for each in progress.steps)) if card)
    bills = [
        {
            "bill": bill,
            "venue": catalogue()[bill.venues[progress.rules]].shown_name,
            "steps": [(each, photos.get(each.opponent.id, "")) for each in steps],
        }
        for bill, steps in groupby(progress.steps, lambda each: each.rung.bill)
    ]
    context: dict[str, Any] = {
        "progress": progress,
        "bills": bills[::-1],
        "own_photo": photos.get(fighter.id, "") if fighter else "",
        "next_photo": photos.get(step.opponent.id, "") if step else "",
        "titles": titles_won(user),
        "packs_a_day": EARNED_A_DAY,
        "has_todays_packs": user and earned_on(user, timezone.localdate()) >= EARNED_A_DAY,
    }
    if progress.campaign is None:
        context["fighters"] = _fighters_on_offer(user)
    return render(request, "campaign/poster.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    """Offer fighters, or begin a campaign with one. A visitor is given a guest's account."""
    user = viewer(request)
    if request.method == "POST":
        rate_limits.spend(request, "bouts")
        fighter = fighter_in_play(request.POST.get("fighter", ""))
        climbing.start_campaign(user or log_in_as_guest(request), fighter.id)
        return redirect("campaign:campaign")
    context = {
        "progress": Progress.of(user),
        "fighters": _fighters_on_offer(user, request.GET.get("fighter", "")),
    }
    return render(request, "campaign/start.html", context)


@require_POST
def fight(request: HttpRequest) -> HttpResponse:
    """Begin the next fight. A form that names no deck brings the last one."""
    user = actor(request)
    rate_limits.spend(request, "bouts")
    asked = {"deck": request.POST["deck"] or None} if "deck" in request.POST else {}
    return redirect(climbing.next_fight(user, **validated(CampaignFightSerializer, asked)))


def _fighters_on_offer(user: User | None, asked: str = "") -> list[tuple[FighterCard, Portrait]]:
    """Return the card that was asked for, those that lead the user's decks, and the house's."""
    leading = user.decks.values_list("fighter_id", flat=True) if user else []
    ids = dict.fromkeys([asked, *leading, *(house_fighter(each).id for each in Discipline)])
    cards, photos = playable_cards(ids), portraits(ids)
    return [(card, photos.get(id, "")) for id in ids if isinstance(card := cards.get(id), FighterCard)]
