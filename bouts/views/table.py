"""The page of one bout, for its players and its spectators."""

import json
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts.services.lookup import actor, viewer
from bouts.games.hosted import ADAPTERS
from bouts.live.notices import full_commentary, notices
from bouts.models import Bout, Seat, Status
from bouts.services import access, calling_off, play
from bouts.services.access import Viewpoint, bout_to_show
from bouts.views.context import bout_context, result_context, stakes_context
from bouts.views.lobby import waiting_room
from common.errors import Conflict, Forbidden, NotFound, Refused
from common.web import rate_limits
from common.web.downloads import download
from games.interface import Event


@require_safe
@never_cache
def bout_page(request: HttpRequest, pk: int) -> HttpResponse:
    viewpoint = Viewpoint.at_table(pk, viewer(request))
    if not viewpoint.bout.event_count:
        return waiting_room(request, bout_to_show(pk))
    return render(
        request,
        "bouts/bout.html",
        _whole_table_context(viewpoint) | {"first_timer": _is_first_timer(viewpoint)},
    )


@require_safe
@never_cache
def poll(request: HttpRequest, pk: int) -> HttpResponse:
    """Send the regions of the table that may have changed.

    Most polls find nothing new, and `bouts.live.polling` answers those before they get here.
    """
    viewpoint = Viewpoint.at_table(pk, viewer(request))
    bout, seen = viewpoint.bout, request.GET.get("events", "")
    if request.GET.get("version") == str(bout.version):
        return HttpResponse(status=204)
    if not bout.event_count or "waiting" in request.GET:
        return HttpResponseClientRefresh()
    polled = {"polled": True, "first_timer": "hints" in request.GET}
    if bout.status == Status.LIVE and seen.isdecimal() and len(seen) < 10 and int(seen) <= bout.event_count:
        unseen = viewpoint.numbered_events(after=int(seen))
        context = _shared_context(viewpoint, unseen, int(seen)) | stakes_context(viewpoint)
        context |= ADAPTERS[bout.game].screen.catch_up(viewpoint, [event for _, event in unseen])
        return render(request, "bouts/catch_up.html", context | polled)
    return render(request, "bouts/regions.html", _whole_table_context(viewpoint) | polled)


@require_POST
@login_required
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        play.choose_by_form(actor(request), pk, request.POST)
    except (Forbidden, NotFound):
        raise
    except Refused as error:
        return _after_acting(request, pk, error)
    return _after_acting(request, pk)


@require_POST
@login_required
def concede(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        play.concede(actor(request), pk)
    except Conflict as error:
        return _after_acting(request, pk, error)
    return _after_acting(request, pk)


@require_POST
@login_required
def call_off(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        calling_off.call_off(actor(request), pk)
    except Conflict as error:
        return _after_acting(request, pk, error)
    return _after_acting(request, pk)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse:
    rate_limits.spend(request, "exports")
    return download(f"ringside-bout-{pk}.json", json.dumps(access.export(bout_to_show(pk), viewer(request))))


def _after_acting(request: HttpRequest, pk: int, refusal: Refused | None = None) -> HttpResponse:
    """Answer a player's action: with an event for the page's script, or else with a redirect."""
    if "HX-Request" in request.headers:
        outcome = {"refusal": refusal.detail if refusal else "", "stale": isinstance(refusal, Conflict)}
        return trigger_client_event(HttpResponse(status=204), "acted", outcome)
    if refusal:
        messages.error(request, refusal.detail)
    return redirect("bouts:bout", pk)


def _shared_context(viewpoint: Viewpoint, events: list[tuple[int, Event]], after: int = 0) -> dict[str, Any]:
    """Return the context that a whole table and a poll's update both need."""
    bout, seat, adapter = viewpoint.bout, viewpoint.seat, ADAPTERS[viewpoint.bout.game]
    return {
        "bout": bout,
        "viewpoint": viewpoint,
        "adapter": adapter,
        "log": full_commentary(viewpoint, events, after),
        "notices": notices(viewpoint),
        "may_concede": seat
        and bout.status == Status.LIVE
        and adapter.screen.is_still_in(viewpoint, seat.number),
        "may_call_off": calling_off.may_call_off(bout, viewpoint.seats, seat),
        "worker_is_busy": bout.due_at is not None and bout.due_at <= timezone.now(),
    }


def _whole_table_context(viewpoint: Viewpoint) -> dict[str, Any]:
    bout, events = viewpoint.bout, viewpoint.numbered_events()
    context = bout_context(viewpoint) | _shared_context(viewpoint, events)
    context |= ADAPTERS[bout.game].screen.table(viewpoint, [event for _, event in events])
    if bout.status == Status.FINISHED:
        rematch = bout.rematches.exclude(status=Status.CANCELLED).only("status", "host", "rematch_of").first()
        context |= result_context(viewpoint) | {
            "may_rematch": viewpoint.seat
            and all(seat.user.is_active for seat in viewpoint.seats if seat.user),
            "rematch_may_come": viewpoint.seat and sum(not seat.bot for seat in viewpoint.seats) > 1,
            "rematch": rematch,
            "rematch_offered_by": rematch and _offered_by(viewpoint, rematch),
        }
    return context


def _offered_by(viewpoint: Viewpoint, rematch: Bout) -> Seat | None:
    """Return the seat whose player asked for this rematch, if the viewer has yet to answer them."""
    if viewpoint.seat and rematch.status == Status.WAITING:
        unanswered = rematch.seats.filter(user=viewpoint.seat.user_id, lineup__isnull=True)
        if unanswered.exists():
            return next(seat for seat in viewpoint.seats if seat.user_id == rematch.host_id)
    return None


def _is_first_timer(viewpoint: Viewpoint) -> bool:
    if viewpoint.seat is None or viewpoint.seat.user_id is None:
        return False
    seats = Seat.objects.filter(user=viewpoint.seat.user_id, bout__game=viewpoint.bout.game)
    return not seats.filter(place__isnull=False).exists()
