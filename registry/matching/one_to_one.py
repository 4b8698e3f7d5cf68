"""Matching bouts across two sources one to one, so that two bouts in one night stay two.

Imports, merges and an opponent's own account each say which bouts could be the same, and all choose here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from registry.dates import PartialDate

Ours = TypeVar("Ours")
Theirs = TypeVar("Theirs")


def pair_off(
    bouts: Iterable[Ours],
    candidates: Callable[[Ours], Iterable[Theirs]],
    date_of: Callable[[Ours | Theirs], PartialDate],
    tests: Sequence[Callable[[Ours, Theirs], bool]] = (lambda ours, theirs: True,),
) -> Iterator[tuple[Ours, Theirs]]:
    """Pair bouts with candidates that may be on the same day, nothing twice.

    Every pair that passes one test comes before the next test's. A whole date has fewer bouts that it could
    be than a bare year has, so it chooses first, and is chosen first.
    """

    def vagueness(bout: Ours | Theirs) -> int:
        date = date_of(bout)
        return (date.month is None) + (date.day is None)

    in_turn = sorted(bouts, key=vagueness)
    taken: set[Ours | Theirs] = set()
    for test in tests:
        for ours in in_turn:
            if ours in taken:
                continue
            fitting = [
                each
                for each in candidates(ours)
                if each not in taken and date_of(each).overlaps(date_of(ours)) and test(ours, each)
            ]
            if fitting:
                theirs = min(fitting, key=vagueness)
                taken.update((ours, theirs))
                yield ours, theirs
