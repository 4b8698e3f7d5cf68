"""Decides whether two record entries may be the same fight. Nothing here touches the database.

Imports, the dossier's flags, an opponent's own entry, merges and the list of likely doubles all use this one
rule. They join what is certain, and ask about or flag what is only suspected.
"""

from collections.abc import Hashable
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from registry.careers.dates import PartialDate
from registry.enums import Method
from registry.matching.names import names_alike, script_of

_STOPPAGES = {Method.KO, Method.TKO}


class BoutFacts(NamedTuple):
    """A fight as it reads on one fighter's record. Only facts about the same fighter are compared."""

    date: PartialDate
    result: str
    kind: str = ""
    method: str = ""
    round: int | None = None
    time: str = ""
    event: str = ""
    names: tuple[str, ...] = ()
    """The opponent's folded names, the one given first. Empty for an unknown opponent."""
    opponent: Hashable = None
    """Who the opponent is, where that is settled."""
    source: Hashable = None
    """The file that the entry came in, or None if it was typed in."""
    told_by_opponent: bool = False
    name_was_removed: bool = False
    """The opponent withdrew, and what stands for their name could be anybody."""
    opponent_name: str = ""
    """The name to show, which is never compared."""


class Likeness(IntEnum):
    """How sure it is that two entries are one fight."""

    DIFFERENT = 0
    SUSPECTED = 1
    CERTAIN = 2


class _When(Enum):
    SAME_DAY = auto()
    NEXT_DAY = auto()
    OVERLAPPING = auto()
    """One of the dates is only a month or a year, and the other is within it."""
    BORDERING = auto()
    """One of the dates is only a month or a year, and the other is the day before or after it."""


class _Who(Enum):
    SAME = auto()
    ALIKE = auto()
    UNKNOWN = auto()
    """An opponent has no name, or the names are in scripts that cannot be compared."""
    OTHER = auto()


def likeness(one: BoutFacts, other: BoutFacts) -> Likeness:
    """Say whether two entries of one fighter tell of the same fight. They may still differ on who won."""
    when = _when(one.date, other.date)
    if when is None:
        return Likeness.SUSPECTED if _has_day_and_month_swapped(one, other) else Likeness.DIFFERENT
    who = _who(one, other)
    if one.source is not None and one.source == other.source and _kept_apart_by_file(one, other, when, who):
        return Likeness.DIFFERENT
    if _is_certain(one, other, when, who):
        return Likeness.CERTAIN
    return Likeness.SUSPECTED if _is_suspected(one, other, when, who) else Likeness.DIFFERENT


def details_differ(one: BoutFacts, other: BoutFacts) -> bool:
    """Say whether both give a method, round, time or event, and not the same one."""
    return (
        _same_method(one, other) is False
        or bool(one.round and other.round and one.round != other.round)
        or bool(one.time and other.time and one.time != other.time)
        or same_event(one.event, other.event) is False
    )


def opponents_alike(one: BoutFacts, other: BoutFacts) -> bool:
    """Say whether the two name the same opponent, or one who may be the same."""
    return _who(one, other) in (_Who.SAME, _Who.ALIKE)


def _has_day_and_month_swapped(one: BoutFacts, other: BoutFacts) -> bool:
    """Say whether two sources tell a bout alike, except that one has 4 August for the other's 8 April."""
    return (
        (one.date.year, one.date.month, one.date.day) == (other.date.year, other.date.day, other.date.month)
        and (one.source is None or one.source != other.source)
        and one.result == other.result
        and opponents_alike(one, other)
        and not details_differ(one, other)
    )


def _kept_apart_by_file(one: BoutFacts, other: BoutFacts, when: _When, who: _Who) -> bool:
    """Say whether two rows of one file are two bouts, as they are unless one repeats or mirrors the other."""
    if who not in (_Who.SAME, _Who.ALIKE):
        return True
    agrees = one.result == other.result
    is_alike_that_day = when is _When.SAME_DAY and not details_differ(one, other)
    if one.told_by_opponent == other.told_by_opponent:
        return not (agrees and is_alike_that_day)
    return not (agrees or is_alike_that_day)


def _is_certain(one: BoutFacts, other: BoutFacts, when: _When, who: _Who) -> bool:
    if who is _Who.SAME:
        # Within a month or a year, other details are more likely a rematch than a slip.
        return when is _When.SAME_DAY or (when is _When.OVERLAPPING and not details_differ(one, other))
    if one.names or other.names or one.date != other.date or details_differ(one, other):
        return False
    return when is _When.SAME_DAY or (one.result == other.result and one.source != other.source)


def _is_suspected(one: BoutFacts, other: BoutFacts, when: _When, who: _Who) -> bool:
    agrees, has_days = one.result == other.result, when in (_When.SAME_DAY, _When.NEXT_DAY)
    if who in (_Who.SAME, _Who.ALIKE):
        return agrees or has_days or (when is _When.OVERLAPPING and who is _Who.SAME)
    if who is _Who.UNKNOWN and when is _When.SAME_DAY:
        return True
    if not agrees:
        return False
    if has_days:
        event, method = same_event(one.event, other.event), _same_method(one, other)
        # Two days running at two events are two bouts, however alike they ended.
        may_be_one_night = when is _When.SAME_DAY or event is None
        return bool(event or (may_be_one_night and (method or who is _Who.UNKNOWN)))
    is_from_elsewhere = one.source != other.source
    return (
        who is _Who.UNKNOWN
        and is_from_elsewhere
        and when is _When.OVERLAPPING
        and not details_differ(one, other)
    )


def _when(one: PartialDate, other: PartialDate) -> _When | None:
    if one == other:
        return _When.SAME_DAY if one.day else _When.OVERLAPPING
    days_between = max(one.earliest - other.latest, other.earliest - one.latest).days
    if days_between <= 0:
        return _When.OVERLAPPING
    if days_between > 1 or not (one.day or other.day):
        return None
    return _When.NEXT_DAY if one.day and other.day else _When.BORDERING


def _who(one: BoutFacts, other: BoutFacts) -> _Who:
    are_settled = one.opponent is not None and other.opponent is not None
    if are_settled and one.opponent == other.opponent:
        return _Who.SAME
    if any(name in other.names for name in one.names):
        # Two profiles with one name may be namesakes, or one person entered twice.
        return _Who.ALIKE if are_settled else _Who.SAME
    if any(names_alike(name, other_name) for name in one.names for other_name in other.names):
        return _Who.ALIKE
    if one.name_was_removed or other.name_was_removed:
        return _Who.UNKNOWN
    return (
        _Who.UNKNOWN if set(map(script_of, one.names)).isdisjoint(map(script_of, other.names)) else _Who.OTHER
    )


def _same_method(one: BoutFacts, other: BoutFacts) -> bool | None:
    """Return None unless both give a method. Records often differ on whether a stoppage was a KO."""
    methods = {one.method, other.method}
    return None if methods & {"", Method.OTHER} else len(methods) == 1 or methods == _STOPPAGES


def same_event(one: str, other: str) -> bool | None:
    """Say whether two events' names are alike. Return None if one is missing or in another script."""
    if not (one and other):
        return None
    if one == other or names_alike(one, other):
        return True
    return False if script_of(one) == script_of(other) else None
