"""Matching two lists of bouts one to one, so that two bouts in one night stay two."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def pair_off(
    items: Sequence[T], candidates: Callable[[T], Iterable[T]], *tests: Callable[[T, T], bool]
) -> list[tuple[T, T]]:
    """Pair items with their candidates, nothing twice. Every match by one test comes before the next's."""
    pairs: list[tuple[T, T]] = []
    taken: set[T] = set()
    for test in tests:
        for item in items:
            if item in taken:
                continue
            match = next((c for c in candidates(item) if c not in taken and test(item, c)), None)
            if match is not None:
                taken.update((item, match))
                pairs.append((item, match))
    return pairs
