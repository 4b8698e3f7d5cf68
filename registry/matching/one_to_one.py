"""Pairs one fighter's bouts across two sources one to one, so that two bouts in one night stay two."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, islice
from typing import Generic, TypeVar

from registry.matching.same_bout import BoutFacts, Likeness, details_differ, likeness

Ours = TypeVar("Ours")
Theirs = TypeVar("Theirs")

_MOST_COMPARED = 60
"""How many of a day's or a year's bouts one bout is compared with, which keeps absurd files linear."""
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Pair(Generic[Ours, Theirs]):
    """Two entries that may be one fight."""

    ours: Ours
    theirs: Theirs
    our_facts: BoutFacts
    their_facts: BoutFacts
    is_certain: bool

    @property
    def agrees(self) -> bool:
        """Whether the two give the same result."""
        return self.our_facts.result == self.their_facts.result

    @property
    def doubts(self) -> tuple[int, ...]:
        """A key that sorts the likeliest pair first. A whole date could be fewer bouts than a bare year."""
        one, other = self.our_facts, self.their_facts
        return (
            not self.agrees,
            not self.is_certain,
            one.date != other.date,
            sum((date.month is None) + (date.day is None) for date in (one.date, other.date)),
            one.opponent is None or one.opponent != other.opponent,
            set(one.names).isdisjoint(other.names),
            one.kind != other.kind,
            details_differ(one, other),
            one.method != other.method,
        )


class BoutIndex(Generic[Theirs]):
    """Finds the bouts that a given one may be, by its date and without comparing it with the rest."""

    def __init__(self, bouts: Mapping[Theirs, BoutFacts]) -> None:
        self._bouts = bouts
        self._groups: defaultdict[Hashable, list[Theirs]] = defaultdict(list)
        for key, facts in bouts.items():
            date = facts.date
            self._groups[date.earliest if date.day else ("undated", date.year)].append(key)
            self._groups[date.year].append(key)
            for name in facts.names:
                self._groups[date.year, name].append(key)

    def pairs_with(self, ours: Ours, facts: BoutFacts) -> list[Pair[Ours, Theirs]]:
        """Return a pair for each bout that may be this one, the likeliest first."""
        near = chain.from_iterable(
            islice(self._groups.get(group, ()), _MOST_COMPARED) for group in _near(facts)
        )
        pairs = [
            Pair(ours, theirs, facts, self._bouts[theirs], found is Likeness.CERTAIN)
            for theirs in dict.fromkeys(near)
            if theirs != ours and (found := likeness(facts, self._bouts[theirs]))
        ]
        return sorted(pairs, key=lambda pair: pair.doubts)


def _near(facts: BoutFacts) -> Iterator[Hashable]:
    """Yield the keys of the index's groups that could hold the same bout."""
    date = facts.date
    before, after = date.earliest - _DAY, date.latest + _DAY
    yield from (before, after)
    if date.day:
        yield date.earliest
        if date.day <= 12:
            yield date.earliest.replace(month=date.day, day=date.earliest.month)
        yield from (("undated", year) for year in range(before.year, after.year + 1))
    else:
        yield date.year
    yield from ((date.year, name) for name in facts.names)


def pair_off(
    ours: Mapping[Ours, BoutFacts],
    theirs: Mapping[Theirs, BoutFacts],
    wanted: Callable[[Pair[Ours, Theirs]], bool] = lambda pair: True,
) -> list[Pair[Ours, Theirs]]:
    """Pair bouts with those that they may be, nothing twice: exact copies first, then the likeliest."""
    if not (ours and theirs):
        return []
    left = dict(theirs)
    copies: defaultdict[Hashable, list[Theirs]] = defaultdict(list)
    for key, facts in reversed(left.items()):
        copies[_as_written(facts)].append(key)
    pairs, unpaired = [], {}
    for name, facts in ours.items():
        same = copies.get(_as_written(facts))
        if same and likeness(facts, left[same[-1]]) is Likeness.CERTAIN:
            pair = Pair(name, same[-1], facts, left[same[-1]], is_certain=True)
            if wanted(pair):
                pairs.append(pair)
                del left[same.pop()]
                continue
        unpaired[name] = facts
    if unpaired and left:
        index = BoutIndex(left)
        found = (pair for name, facts in unpaired.items() for pair in index.pairs_with(name, facts))
        pairs += likeliest(filter(wanted, found))
    return pairs


def likeliest(pairs: Iterable[Pair[Ours, Theirs]]) -> list[Pair[Ours, Theirs]]:
    """Choose among pairs so that no entry is in two."""
    taken: set[Ours | Theirs] = set()
    chosen = []
    for pair in sorted(pairs, key=lambda pair: pair.doubts):
        if pair.ours not in taken and pair.theirs not in taken:
            taken.update((pair.ours, pair.theirs))
            chosen.append(pair)
    return chosen


def _as_written(facts: BoutFacts) -> Hashable:
    return (
        facts.date,
        facts.result,
        facts.kind,
        facts.method,
        facts.round,
        facts.time,
        facts.event,
        facts.names[:1],
    )
