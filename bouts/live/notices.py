"""Puts missed clocks and overtaken choices into words, for the commentary and the top of the table."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bouts.games.hosted import ADAPTERS
from bouts.live import missed_clocks
from bouts.live.remarks import Remark, RemarkKind
from bouts.models import Seat, Status
from bouts.services.access import Viewpoint
from games.hosted import GAMES
from games.interface import Event


def remark_text(viewpoint: Viewpoint, remark: Remark) -> str:
    if remark.by is not None:
        return GAMES[viewpoint.bout.game].describe_overtaken(viewpoint.names[remark.by])
    if remark.kind == RemarkKind.LAPSED:
        return _("Your chance to respond ran out, so you passed. That does not count as a miss.")
    return _missed(viewpoint.names[remark.seat])


def remarks_between(viewpoint: Viewpoint, after: int, last: int) -> list[Remark]:
    """Return the remarks that are told with the events numbered from `after` + 1 to `last`."""
    return [remark for remark in viewpoint.remarks if after <= remark.after_event < last]


def full_commentary(viewpoint: Viewpoint, events: Sequence[tuple[int, Event]], after: int = 0) -> list[str]:
    """Return the commentary on the numbered events that follow `after`, with each remark in its place."""
    describe = ADAPTERS[viewpoint.bout.game].screen.commentator(viewpoint)
    lines = [(number, line) for number, event in events if (line := describe(event))]
    remarks = remarks_between(viewpoint, after, viewpoint.bout.event_count)
    lines += [(remark.after_event, remark_text(viewpoint, remark)) for remark in remarks]
    return [line for _number, line in sorted(lines, key=lambda numbered: numbered[0])]


def notices(viewpoint: Viewpoint) -> list[str]:
    """Return what the viewer of a live bout should know now. Each goes when its player next acts."""
    if viewpoint.bout.status != Status.LIVE:
        return []
    latest = [remark for remark in viewpoint.remarks if remark.is_latest and remark.kind != RemarkKind.MISSED]
    lines = [remark_text(viewpoint, remark) for remark in latest]
    for seat in viewpoint.seats:
        is_own = seat.number == viewpoint.number
        if is_own and missed_clocks.has_forfeited(seat):
            lines.append(_("You missed the clock too often, and have forfeited."))
        elif seat.missed_in_a_row and ADAPTERS[viewpoint.bout.game].screen.is_still_in(
            viewpoint, seat.number
        ):
            own = _("Your time ran out, so the default was played.")
            lines.append(f"{own if is_own else _missed(viewpoint.names[seat.number])} {_cost_of_more(seat)}")
    return lines


def _missed(name: str) -> str:
    return _("Time ran out for %(name)s, so the default was played.") % {"name": name}


def _cost_of_more(seat: Seat) -> str:
    left, in_all = missed_clocks.misses_left(seat), missed_clocks.MISSED_TO_FORFEIT - seat.missed
    if 1 < left < in_all:
        text = _("%(count)d more misses in a row, or %(in_all)d more in all, forfeit the bout.")
    else:
        text = ngettext("One more miss forfeits the bout.", "%(count)d more misses forfeit the bout.", left)
    return text % {"count": left, "in_all": in_all}
