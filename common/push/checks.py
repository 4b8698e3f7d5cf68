"""Reads the versions and rights of many streams in a few queries."""

from collections.abc import Collection, Hashable

from more_itertools import chunked, map_reduce

from common.push.feeds import Feed, Right

# Every database takes this many parameters in one query.
_BATCH = 900


def versions_of(feeds: Collection[Feed]) -> dict[Feed, Hashable]:
    """Return the version that each feed's subject has now, or None if it no longer exists."""
    found: dict[Feed, Hashable] = {}
    for kind, alike in map_reduce(feeds, lambda feed: type(feed)).items():
        versions: dict[int, Hashable] = {}
        for keys in chunked({feed.key for feed in alike}, _BATCH):
            versions |= kind.versions(keys)
        found |= {feed: versions.get(feed.key) for feed in alike}
    return found


def rights_held(rights: Collection[Right]) -> set[Right]:
    """Return those of the rights that would still be accepted."""
    return {
        right
        for kind, alike in map_reduce(rights, lambda right: type(right)).items()
        for batch in chunked(alike, _BATCH)
        for right in kind.still_held(batch)
    }
