"""The page of one bout, for its players and its spectators."""

import json

from csp.decorators import csp_exempt
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts.services.lookup import actor, viewer
from bouts.games.adapter import LESSON
from bouts.models import Seat
from bouts.services import access, calling_off, play
from bouts.services.access import Viewpoint, bout_to_show
from bouts.views.lobby import waiting_room
from bouts.views.table_context import whole_table_context
from common.errors import Conflict, Forbidden, NotFound, Refused
from common.web import rate_limits
from common.web.double_press import repeats_safely
from common.web.downloads import download


@require_safe
@never_cache
def bout_page(request: HttpRequest, pk: int) -> HttpResponse:
    viewpoint = Viewpoint.at_table(pk, viewer(request))
    if not viewpoint.bout.has_table:
        return waiting_room(request, bout_to_show(pk))
    return render(
        request,
        "bouts/bout.html",
        whole_table_context(viewpoint) | {"first_timer": _is_first_timer(viewpoint)},
    )


@repeats_safely
# Its replies have no content, and the header is slow to build.
@csp_exempt()  # type: ignore[arg-type]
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


def _is_first_timer(viewpoint: Viewpoint) -> bool:
    """Return whether the viewer is a player who has finished no bout of this game, other than its lesson."""
    if viewpoint.seat is None or viewpoint.seat.user_id is None:
        return False
    seats = Seat.objects.filter(user=viewpoint.seat.user_id, bout__game=viewpoint.bout.game)
    lessons = seats.filter(bout__terms__occasion=LESSON)
    return not seats.filter(place__isnull=False).exclude(pk__in=lessons).exists()
