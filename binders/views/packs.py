"""The pages on which packs wait, are opened, and have their odds published."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.services.guests import log_in_as_guest
from accounts.services.lookup import actor, viewer
from binders import presenters
from binders.services import earning, packs
from common.web import rate_limits

# A pack's page turns its cards one by one only for so long after it was opened.
_FRESH_FOR = timedelta(minutes=1)


@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"most_earned": earning.EARNED_A_DAY}
    if user := viewer(request):
        context |= {
            "packs": packs.waiting_packs(user),
            "earned": earning.earned_on(user, timezone.localdate()),
            "opened": user.packs.exclude(opened_at=None).order_by("-opened_at")[:5],
        }
    return render(request, "binders/packs.html", context)


@require_POST
def open_pack(request: HttpRequest) -> HttpResponse:
    """Open a pack. A visitor needs no account for their first, and is given a guest's."""
    rate_limits.spend(request, "packs")
    user = viewer(request) or log_in_as_guest(request)
    try:
        return redirect(packs.open_pack(user, request.POST.get("cause", "")))
    except packs.NoPack as refusal:
        messages.info(request, refusal.detail)
        return redirect("binders:packs")


@require_safe
@login_required
def opened_pack(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    pack = get_object_or_404(user.packs.exclude(opened_at=None), pk=pk)
    context = {
        "pack": pack,
        "pulls": presenters.pulls_of(pack),
        "is_fresh": pack.opened_at and timezone.now() - pack.opened_at < _FRESH_FOR,
        "packs": packs.waiting_packs(user),
        "may_earn": earning.earned_on(user, timezone.localdate()) < earning.EARNED_A_DAY,
    }
    return render(request, "binders/pack.html", context)


@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    slots, cards = packs.published_odds()
    rows = [(outcome, count, [slot.get(outcome) for slot in slots]) for outcome, count in cards.items()]
    return render(request, "binders/odds.html", {"rows": rows, "slots": slots})
