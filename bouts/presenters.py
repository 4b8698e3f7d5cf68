"""Puts a bout into words: who is in it, its clock, its commentary and its result."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bouts.models import Bout, Seat
from games.hosted import GAMES
from games.text import listed

CORNERS = ("red", "blue")
"""The corner of each seat at a table for two."""


def billing(seats: Sequence[Seat]) -> str:
    """Return who is at the table, such as "Ann v Novice bot", short enough for one line of a phone."""
    if len(seats) == 2:
        return _("%(red)s v %(blue)s") % {"red": seats[0].name, "blue": seats[1].name}
    named = [seat for seat in seats if seat.user_id][:2]
    rest = [seat for seat in seats if not any(seat is each for each in named)]
    if len(rest) == 1:
        return listed(seat.name for seat in (*named, *rest))
    if all(seat.bot for seat in rest):
        others = ngettext("%(count)d bot", "%(count)d bots", len(rest))
    elif all(seat.is_open for seat in rest):
        others = ngettext("%(count)d open seat", "%(count)d open seats", len(rest))
    else:
        others = ngettext("%(count)d other", "%(count)d others", len(rest))
    return listed([*(seat.name for seat in named), others % {"count": len(rest)}])


def winner(seats: Sequence[Seat]) -> Seat | None:
    """Return the seat that came first alone, or None for a draw or an unfinished bout."""
    first = [seat for seat in seats if seat.place == 1]
    return first[0] if len(first) == 1 else None


def ending_name(bout: Bout) -> str:
    return GAMES[bout.game].endings[bout.ending]


def result_line(bout: Bout) -> str:
    won = winner(list(bout.seats.all()))
    text = _("%(winner)s wins: %(ending)s") if won else _("No winner: %(ending)s")
    return text % {"winner": won and won.name, "ending": ending_name(bout)}


def clock_name(bout: Bout) -> str:
    if bout.by_correspondence:
        return _("1-day clock")
    return _("%(seconds)s-second clock") % {"seconds": f"{bout.clock_seconds:,}"}
