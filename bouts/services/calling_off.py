"""Calls off a bout in which an opponent has never made a move."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from bouts.live.advancing import seats_in_play
from bouts.models import Bout, Cancellation, Seat, Status
from bouts.rankings.stakes import leaving_is_early
from bouts.services.access import locked_bout, own_seat_among
from bouts.services.ending import cancel
from common.errors import Conflict


@transaction.atomic
def call_off(user: User, bout_id: int) -> None:
    """Cancel a live bout, which then has no result. Doing so again changes nothing."""
    bout = locked_bout(bout_id)
    seats = seats_in_play(bout.pk)
    own = own_seat_among(seats, user)
    if bout.cancellation == Cancellation.CALLED_OFF:
        return
    if bout.status != Status.LIVE:
        raise Conflict(_("Only a bout that is under way can be called off."), code="not_live")
    if bout.event_path:
        raise Conflict(_("This bout is part of an event, so it cannot be called off."), code="event_bout")
    if not may_call_off(bout, seats, own):
        raise Conflict(
            _("A bout can be called off only while it waits for an opponent who has never moved."),
            code="cannot_call_off",
        )
    cancel(bout, Cancellation.CALLED_OFF)


def may_call_off(bout: Bout, seats: Sequence[Seat], own: Seat | None) -> bool:
    if own is None or own.left_early or bout.status != Status.LIVE or bout.event_path:
        return False
    idle = [seat for seat in seats if seat.user_id not in (None, own.user_id) and not seat.has_moved]
    # At a larger table it takes a miss, or anyone could end the game whenever another's first turn came.
    return leaving_is_early(bout) and any(
        not seat.left_early and (seat.missed or (len(seats) == 2 and seat.deadline)) for seat in idle
    )
