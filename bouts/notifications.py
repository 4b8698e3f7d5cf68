"""The notifications that players are sent about their bouts."""

from accounts.models import User
from accounts.notifications import notify
from bouts.models import Bout, Cancellation, Seat
from bouts.presenters import result_line
from games.hosted import GAMES


def challenged(bout: Bout, seats: list[Seat]) -> None:
    host = next(seat for seat in seats if seat.user_id == bout.host_id)
    what = "a rematch" if bout.rematch_of_id else "a title bout" if bout.belt else "a bout"
    invited = [seat for seat in seats if not seat.is_taken]
    _tell(bout, invited, f"{host.name} challenges you to {what} of {GAMES[bout.game].name}")


def begun(bout: Bout, seats: list[Seat], by: User) -> None:
    others = [seat for seat in seats if seat.user_id != by.pk]
    _tell(bout, others, f"{by.shown_name} has sat down, and your bout has begun")


def to_move(bout: Bout, seats: list[Seat]) -> None:
    """Tell these seats that it is their move, if the bout is by correspondence against people.

    In any other bout, the player is looking at the table already.
    """
    if seats and bout.by_correspondence and bout.seats.exclude(user=None).count() > 1:
        _tell(bout, seats, f"It is your move in bout {bout.pk}", unless_unread=True)


def finished(bout: Bout, seats: list[Seat]) -> None:
    if sum(seat.user_id is not None for seat in seats) > 1:
        _tell(bout, seats, result_line(bout))


def cancelled(bout: Bout) -> None:
    seats = bout.seats.filter(lineup__isnull=False)
    if bout.cancellation == Cancellation.WITHDRAWN:
        seats = bout.seats.exclude(user=bout.host)
    _tell(bout, list(seats), f"Bout {bout.pk} is off. {Cancellation(bout.cancellation).label}")


def _tell(bout: Bout, seats: list[Seat], text: str, *, unless_unread: bool = False) -> None:
    for seat in seats:
        if seat.user and not (
            unless_unread and seat.user.notifications.filter(read=False, text=text).exists()
        ):
            notify(seat.user.pk, text, bout.get_absolute_url())
