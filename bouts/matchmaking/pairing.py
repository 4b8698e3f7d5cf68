"""Decides who in the queue may be matched with whom, and when."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Protocol, TypeVar

FIRST_REACH = 100
REACH_A_SECOND = 15
ANYBODY_AFTER = timedelta(seconds=45)
PAGE_IS_THERE_FOR = timedelta(seconds=5)
PROGRAM_IS_THERE_FOR = timedelta(seconds=10)


class Waiter(Protocol):
    @property
    def rating(self) -> float: ...
    @property
    def by_page(self) -> bool: ...
    @property
    def joined_at(self) -> datetime: ...
    @property
    def seen_at(self) -> datetime: ...


W = TypeVar("W", bound=Waiter)


def reach_after(waited: timedelta) -> int | None:
    """Return how far from a player's rating an opponent's may be, or None once anybody will do."""
    return FIRST_REACH + REACH_A_SECOND * int(waited.total_seconds()) if waited < ANYBODY_AFTER else None


def suited_from(one: Waiter, other: Waiter) -> datetime:
    """Return when both are in the queue, and whoever joined first has a reach that takes in the other."""
    first, second = sorted((one.joined_at, other.joined_at))
    widening = timedelta(seconds=max(0, abs(one.rating - other.rating) - FIRST_REACH) / REACH_A_SECOND)
    return max(second, first + min(widening, ANYBODY_AFTER))


def opponent_for(asker: Waiter, others: Iterable[W], now: datetime) -> W | None:
    """Return the closest in rating of those who suit the player who is asking now, and are still there."""
    ready = [other for other in others if _is_ready(other, suited_from(asker, other), now)]
    return min(ready, key=lambda other: (abs(other.rating - asker.rating), other.joined_at), default=None)


def _is_ready(other: Waiter, suited: datetime, now: datetime) -> bool:
    if other.by_page:
        # A closed page says nothing, so it must have been heard from since the match became possible.
        return other.seen_at >= max(suited, now - PAGE_IS_THERE_FOR)
    return suited <= now and other.seen_at >= now - PROGRAM_IS_THERE_FOR
