"""Starts and stops an event's bouts. The event checks permission, and calls these in its transaction."""

from collections.abc import Sequence

from django.db.models import F, QuerySet
from django.utils import timezone

from bouts.models import Bout, Cancellation, Seat, Status
from bouts.services.access import locked_bout
from bouts.services.ending import cancel
from bouts.services.play import begin
from games.replay import StepKind


def start(bout: Bout, seats: Sequence[Seat]) -> Bout:
    """Begin an unsaved bout at once. Every seat has its line-up, and all of them may be bots."""
    bout.rated = bout.rated and all(seat.user for seat in seats)
    bout.due_at = timezone.now()
    bout.save()
    for number, seat in enumerate(seats):
        seat.bout, seat.number, seat.lineup_public = bout, number, not bout.sealed
    begin(bout, Seat.objects.bulk_create(seats))
    return bout


def void(bout_id: int) -> None:
    """Stop a live bout. One that has finished was really played, so it and its ratings stand."""
    bout = locked_bout(bout_id)
    if bout.status == Status.LIVE:
        cancel(bout, Cancellation.VOIDED)


def unseal(bouts: QuerySet[Bout]) -> None:
    """Let anyone have these bouts' seeds, exports and corner replays, once each has finished."""
    bouts.update(sealed=False, version=F("version") + 1)
    Seat.objects.filter(bout__in=bouts).update(lineup_public=True)


def places(bout: Bout) -> list[int | None]:
    """Return each seat's place in a bout that has ended, or None for a seat that forfeited on time."""
    timed_out = set(bout.actions.filter(kind=StepKind.FORFEIT).values_list("seat", flat=True))
    return [
        None if number in timed_out else place for number, place in bout.seats.values_list("number", "place")
    ]
