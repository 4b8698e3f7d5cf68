"""Matching a file's bouts with those on record, one to one, so that two bouts in one night stay two.

A results table has far too many rows to compare in pairs, so each step looks its matches up by key.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeVar

from registry.dates import PartialDate

New = TypeVar("New")
Old = TypeVar("Old")


class Account(NamedTuple):
    """A bout as one of its fighters' records tells it."""

    fighters: Hashable
    date: PartialDate
    result: str
    details: Hashable = None


def match_agreeing(new: dict[New, Account], old: dict[Old, Account]) -> dict[New, Old]:
    """Those with the same result, the most exact first. What is matched is taken out of both dicts."""
    return {
        **_take(new, old, lambda account: account),
        **_take(new, old, lambda account: account[:3]),
        **_take(
            new, old, lambda account: (account.fighters, account.date.year, account.result, account.details)
        ),
        **_take(new, old, lambda account: (account.fighters, account.date.year, account.result)),
    }


def match_whatever_the_result(new: dict[New, Account], old: dict[Old, Account]) -> dict[New, Old]:
    return {
        **_take(new, old, lambda account: account[:2]),
        **_take(new, old, lambda account: (account.fighters, account.date.year)),
    }


def _take(
    new: dict[New, Account], old: dict[Old, Account], key: Callable[[Account], Hashable]
) -> dict[New, Old]:
    """Pair those with equal keys whose dates could be one day."""
    if not (new and old):
        return {}
    waiting: defaultdict[Hashable, dict[PartialDate, list[Old]]] = defaultdict(dict)
    for name, account in reversed(old.items()):
        waiting[key(account)].setdefault(account.date, []).append(name)
    pairs = {}
    # A whole date has fewer bouts that it could be than a bare year has, so it chooses first.
    for ours, account in sorted(new.items(), key=lambda item: _vagueness(item[1].date)):
        if candidates := _nearest(waiting.get(key(account), {}), account.date):
            pairs[ours] = candidates.pop()
            del new[ours], old[pairs[ours]]
    return pairs


def _nearest(by_date: Mapping[PartialDate, list[Old]], date: PartialDate) -> list[Old] | None:
    dates = [other for other, names in by_date.items() if names and (other == date or other.overlaps(date))]
    return by_date[min(dates, key=_vagueness)] if dates else None


def _vagueness(date: PartialDate) -> int:
    return (date.month is None) + (date.day is None)
