"""The page of one bout, for its players and its spectators."""

import json
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts.lookup import actor, viewer
from bouts import access, play
from bouts.access import Sight, bout_to_show
from bouts.hosting.hosted import HOSTINGS
from bouts.models import Bout, Seat, Status
from bouts.pages.context import bout_context, result_context
from bouts.pages.lobby import waiting_room
from bouts.wording import commentary
from common import limits
from common.downloads import download
from common.errors import Conflict, Refused
from common.prepared import prepared


@require_safe
@never_cache
def bout_page(request: HttpRequest, pk: int) -> HttpResponse:
    bout = bout_to_show(pk)
    if bout.view is None:
        return waiting_room(request, bout)
    return render(request, "bouts/bout.html", _table_context(request, Sight.of(bout, viewer(request))))


@require_safe
@never_cache
def poll(request: HttpRequest, pk: int) -> HttpResponse:
    """The regions of the table that may have changed. `bouts.middleware` answers if none has."""
    sight = Sight.at_table(pk, viewer(request))
    bout, hosting = sight.bout, HOSTINGS[sight.bout.game]
    # Not by the view: the seats are read after the bout, which may have begun in between.
    if not bout.event_count or "waiting" in request.GET:
        return HttpResponseClientRefresh()
    nothing_happened = bout.status == Status.LIVE and request.GET.get("events") == str(bout.event_count)
    if nothing_happened and (lull := hosting.screen.lull(sight)) is not None:
        context = {"bout": bout, "sight": sight, "worker_is_busy": _worker_is_busy(bout)}
        return render(request, hosting.templates["lull"], context | lull)
    return render(request, "bouts/regions.html", _table_context(request, sight) | {"polled": True})


@require_POST
@login_required
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    seat, prompt_id = access.seat_to_act(pk, user), request.POST.get("prompt", "")
    if seat.prompt is None or seat.prompt["id"] != prompt_id:
        return _after_acting(request, pk, play.too_late(seat, prompt_id))
    try:
        play.choose(user, pk, prompt_id, HOSTINGS[seat.bout.game].screen.action(seat.prompt, request.POST))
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


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse:
    limits.spend(request, "exports")
    return download(f"ringside-bout-{pk}.json", json.dumps(access.export(bout_to_show(pk), viewer(request))))


def _after_acting(request: HttpRequest, pk: int, refusal: Refused | None = None) -> HttpResponse:
    if "HX-Request" in request.headers:
        outcome = {"refusal": refusal.detail if refusal else "", "stale": isinstance(refusal, Conflict)}
        return trigger_client_event(HttpResponse(status=204), "acted", outcome)
    if refusal:
        messages.error(request, refusal.detail)
    return redirect("bouts:bout", pk)


def _table_context(request: HttpRequest, sight: Sight) -> dict[str, Any]:
    bout = sight.bout
    events = sight.story()
    context = bout_context(sight) | HOSTINGS[bout.game].screen.table(sight, events)
    context |= {
        "log": commentary(bout, events, sight.names),
        "may_concede": sight.seat
        and bout.status == Status.LIVE
        and HOSTINGS[bout.game].screen.is_still_in(sight),
        "first_timer": _is_first_timer(sight),
        "worker_is_busy": _worker_is_busy(bout),
    }
    if bout.status == Status.FINISHED:
        context |= result_context(sight) | {
            "digest": access.public_digest(bout),
            "may_export": access.may_export(bout, viewer(request)),
            "may_rematch": sight.seat and all(seat.user.is_active for seat in sight.seats if seat.user),
            "rematch_may_come": sight.seat and sum(not seat.bot for seat in sight.seats) > 1,
            "rematch": bout.rematches.exclude(status=Status.CANCELLED).select_related("host").first(),
        }
    return context


def _worker_is_busy(bout: Bout) -> bool:
    return bout.due_at is not None and bout.due_at <= timezone.now()


def _is_first_timer(sight: Sight) -> bool:
    if sight.seat is None or sight.seat.user_id is None:
        return False
    return not _a_finished_seat(sight.seat.user_id, sight.bout.game)


@prepared
def _a_finished_seat(user_id: int, game: str) -> QuerySet[Seat, int]:
    finished = Seat.objects.filter(user=user_id, bout__game=game, place__isnull=False)
    return finished.order_by().values_list("pk", flat=True)[:1]
