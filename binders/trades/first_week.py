"""Decides what a new account may part with, so that nobody gains cards by signing up many times."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

FIRST_WEEK = timedelta(days=7)


class Worth(NamedTuple):
    """What a copy counts as in a like-for-like swap."""

    is_person: bool
    tier_rank: int


def end_of_first_week(joined: datetime, now: datetime) -> datetime | None:
    """Return when an account's first week ends, or None if it is over."""
    end = joined + FIRST_WEEK
    return end if now < end else None


def is_like_for_like(leaving: Iterable[Worth], arriving: Iterable[Worth]) -> bool:
    """Return whether each copy that leaves has its own match arriving, of its sort and no lower tier."""
    spare = sorted(arriving)
    for copy in sorted(leaving):
        match = next((each for each in spare if each.is_person == copy.is_person and each >= copy), None)
        if match is None:
            return False
        spare.remove(match)
    return True
