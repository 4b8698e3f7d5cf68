"""Reads the versions and rights of many streams in a few queries."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import TypeVar

from common.push.feeds import Feed, Right

T = TypeVar("T")

# Every database takes this many parameters in one query.
_BATCH = 900


def versions_of(feeds: Collection[Feed]) -> dict[Feed, Hashable]:
    """Return the version that each feed's subject has now, or None if it no longer exists."""
    found: dict[Feed, Hashable] = {}
    for kind, alike in _by_class(feeds).items():
        versions: dict[int, Hashable] = {}
        for keys in _batches(list({feed.key for feed in alike})):
            versions |= kind.versions(keys)
        found |= {feed: versions.get(feed.key) for feed in alike}
    return found


def rights_held(rights: Collection[Right]) -> set[Right]:
    """Return those of the rights that would still be accepted."""
    return {
        right
        for kind, alike in _by_class(rights).items()
        for batch in _batches(alike)
        for right in kind.still_held(batch)
    }


def _by_class(things: Iterable[T]) -> dict[type[T], list[T]]:
    groups = defaultdict(list)
    for thing in things:
        groups[type(thing)].append(thing)
    return groups


def _batches(things: list[T]) -> Iterator[list[T]]:
    return (things[start : start + _BATCH] for start in range(0, len(things), _BATCH))
