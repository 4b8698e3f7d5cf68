"""Whether two lines on one person's record tell of the same bout."""

from collections.abc import Iterable

from registry.matching.opponent_entries import names_of
from registry.models.careers import Side
from registry.models.folding import search_key


class Likeness:
    def __init__(self, sides: Iterable[Side]) -> None:
        self._names = names_of({side.opponent.pk for side in sides if side.opponent})

    def may_be_one_bout(self, one: Side, other: Side) -> bool:
        if one.entry.year != other.entry.year or not one.entry.date.overlaps(other.entry.date):
            return False
        if one.opponent and other.opponent:
            return one.opponent == other.opponent
        names, other_names = self._opponent_names(one), self._opponent_names(other)
        if names and other_names:
            return not names.isdisjoint(other_names)
        # With an unknown opponent, only the very day says anything.
        return one.entry.day is not None and one.entry.date == other.entry.date

    def _opponent_names(self, side: Side) -> set[str]:
        if side.opponent:
            return self._names[side.opponent.pk]
        return {search_key(side.entry.opponent_name)} - {""}
