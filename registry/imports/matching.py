"""Which of a file's bouts are on record already.

A results table has far too many rows to compare in pairs, so each step looks its matches up by key.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import chain
from typing import NamedTuple, TypeVar

from registry.dates import PartialDate
from registry.matching.one_to_one import pair_off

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
    accounts: dict[New | Old, Account] = dict(chain(new.items(), old.items()))

    def next_of_each_date(ours: New) -> list[Old]:
        return [names[-1] for names in waiting.get(key(new[ours]), {}).values() if names]

    pairs = {}
    for ours, theirs in pair_off(new, next_of_each_date, lambda name: accounts[name].date):
        del new[ours]
        account = old.pop(theirs)
        pairs[ours] = waiting[key(account)][account.date].pop()
    return pairs
