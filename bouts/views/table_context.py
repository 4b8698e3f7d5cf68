"""The template context of a bout's table, whole or as an update to an open page."""

import time
from collections.abc import Hashable
from typing import Any

from django.urls import reverse

from bouts.additions import additions_context
from bouts.games.hosted import ADAPTERS
from bouts.live.notices import full_commentary, notices
from bouts.models import Bout, Seat, Status
from bouts.services import calling_off
from bouts.services.access import Viewpoint
from bouts.views.context import bout_context, result_context, stakes_context
from games.interface import Event


def _shared_context(viewpoint: Viewpoint, events: list[tuple[int, Event]], after: int = 0) -> dict[str, Any]:
    """Return the context that a whole table and an update both need."""
    bout, seat, adapter = viewpoint.bout, viewpoint.seat, ADAPTERS[viewpoint.bout.game]
    return {
        "bout": bout,
        "viewpoint": viewpoint,
        "adapter": adapter,
        "stream": _stream_url(viewpoint),
        "log": full_commentary(viewpoint, events, after),
        "notices": notices(viewpoint),
        "may_concede": _may_concede(viewpoint),
        "may_call_off": calling_off.may_call_off(bout, viewpoint.seats, seat),
    }


def grounds_of_stakes(viewpoint: Viewpoint) -> Hashable:
    """Return a value that changes whenever a page's words on the stakes and on conceding may be stale.

    Another bout or a new day can make them stale too, so the value also changes each minute.
    """
    bout, seat = viewpoint.bout, viewpoint.seat
    return (
        bout.past_first_round,
        tuple(each.left_early for each in viewpoint.seats),
        _may_concede(viewpoint),
        calling_off.may_call_off(bout, viewpoint.seats, seat),
        time.time() // 60,
    )


def catch_up_context(viewpoint: Viewpoint, seen: int, *, with_stakes: bool) -> dict[str, Any]:
    """Return the context that updates the page of a live bout, which has had this many events."""
    unseen = viewpoint.numbered_events(after=seen)
    context = _shared_context(viewpoint, unseen, seen)
    if with_stakes:
        context |= stakes_context(viewpoint) | {"with_stakes": True}
    return context | ADAPTERS[viewpoint.bout.game].screen.catch_up(viewpoint, [event for _, event in unseen])


def whole_table_context(viewpoint: Viewpoint) -> dict[str, Any]:
    bout, events = viewpoint.bout, viewpoint.numbered_events()
    context = bout_context(viewpoint) | _shared_context(viewpoint, events) | additions_context(viewpoint)
    context |= ADAPTERS[bout.game].screen.table(viewpoint, [event for _, event in events])
    if bout.status == Status.FINISHED:
        rematch = bout.rematches.exclude(status=Status.CANCELLED).only("status", "host", "rematch_of").first()
        context |= result_context(viewpoint) | {
            "may_rematch": viewpoint.seat
            and not context["rematch_replaced"]
            and all(seat.user.is_active for seat in viewpoint.seats if seat.user),
            "rematch": rematch,
            "rematch_offered_by": rematch and _offered_by(viewpoint, rematch),
        }
    return context


def _may_concede(viewpoint: Viewpoint) -> bool:
    bout, seat = viewpoint.bout, viewpoint.seat
    if seat is None or bout.status != Status.LIVE:
        return False
    return ADAPTERS[bout.game].screen.is_still_in(viewpoint, seat.number)


def _offered_by(viewpoint: Viewpoint, rematch: Bout) -> Seat | None:
    """Return the seat whose player asked for this rematch, if the viewer has yet to answer them."""
    if viewpoint.seat and rematch.status == Status.WAITING:
        unanswered = rematch.seats.filter(user=viewpoint.seat.user_id, lineup__isnull=True)
        if unanswered.exists():
            return next(seat for seat in viewpoint.seats if seat.user_id == rematch.host_id)
    return None


def _stream_url(viewpoint: Viewpoint) -> str | None:
    """Return the address that follows the bout from here, while it is live or a rematch may be offered."""
    bout = viewpoint.bout
    has_opponent = viewpoint.seat and sum(not seat.bot for seat in viewpoint.seats) > 1
    if bout.status == Status.LIVE or (bout.status == Status.FINISHED and has_opponent):
        return f"{reverse('bouts:stream', args=[bout.pk])}?version={bout.version}&events={bout.event_count}"
    return None
