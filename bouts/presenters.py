"""Puts a bout into words: who is in it, its clock, its commentary and its result."""

from collections.abc import Sequence

from bouts.models import Bout, Seat
from games.hosted import GAMES
from games.interface import Event
from games.text import listed


def billing(seats: Sequence[Seat]) -> str:
    """Return who is at the table, such as "Ann v Novice bot", short enough for one line of a phone."""
    if len(seats) == 2:
        return " v ".join(seat.name for seat in seats)
    named = [seat for seat in seats if seat.user_id][:2]
    rest = [seat for seat in seats if not any(seat is each for each in named)]
    if len(rest) == 1:
        return listed(seat.name for seat in (*named, *rest))
    kinds = {"bots" if seat.bot else "open seats" if seat.is_open else "others" for seat in rest}
    return listed(
        [*(seat.name for seat in named), f"{len(rest)} {kinds.pop() if len(kinds) == 1 else 'others'}"]
    )


def winner(seats: Sequence[Seat]) -> Seat | None:
    """Return the seat that came first alone, or None for a draw or an unfinished bout."""
    first = [seat for seat in seats if seat.place == 1]
    return first[0] if len(first) == 1 else None


def ending_name(bout: Bout) -> str:
    return GAMES[bout.game].endings[bout.ending]


def result_line(bout: Bout) -> str:
    won = winner(list(bout.seats.all()))
    return f"{won.name} wins: {ending_name(bout)}" if won else f"No winner: {ending_name(bout)}"


def clock_name(bout: Bout) -> str:
    return "1-day clock" if bout.by_correspondence else f"{bout.clock_seconds:,}-second clock"


def commentary(bout: Bout, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    describe = GAMES[bout.game].describe
    return [line for event in events if (line := describe(event, names))]
