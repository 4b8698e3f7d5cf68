"""Bouts in words."""

from collections.abc import Sequence

from bouts.models import Bout, Seat
from games.hosted import GAMES
from games.interface import Event


def winner(seats: Sequence[Seat]) -> Seat | None:
    first = [seat for seat in seats if seat.place == 1]
    return first[0] if len(first) == 1 else None


def ending_name(bout: Bout) -> str:
    return GAMES[bout.game].endings[bout.ending]


def result_line(bout: Bout) -> str:
    won = winner(list(bout.seats.all()))
    return f"{won.name} wins: {ending_name(bout)}" if won else f"No winner: {ending_name(bout)}"


def clock_name(bout: Bout) -> str:
    return "A day a choice" if bout.by_correspondence else f"{bout.clock_seconds} s a choice"


def commentary(bout: Bout, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    describe = GAMES[bout.game].describe
    return [line for event in events if (line := describe(event, names))]
