"""Recomputes everything that the site derives and compares it with what is stored, for `audit`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError
from django.db.models import QuerySet

from binders import consistency as collecting
from binders.models import Copy, Pack, PrintRun, Trade
from binders.print_runs.consistency import run_problems
from binders.trades.consistency import trade_problems, unoffered_moves
from bouts import consistency as bouts
from bouts.models import Bout
from bouts.rankings import consistency as standing
from campaign import consistency as solo
from campaign.models import Campaign, Try
from common.db.snapshot import snapshot
from games.hosted import GAMES
from registry import consistency as registry
from registry.cards.issuing import BATCH_SIZE
from registry.models import Profile, Show
from registry.shows import consistency as shows
from tournaments import consistency as events
from tournaments.models import Tournament

Keys = list[Any]


@dataclass(frozen=True)
class Check:
    """One kind of thing to check, a batch at a time."""

    name: str
    unit: str
    total: int
    batches: Iterable[Keys]
    check: Callable[[Keys], Iterable[str]]

    def problems(self, progress: Callable[[int], object] = lambda done: None) -> Iterator[str]:
        for keys in self.batches:
            yield from self._problems_in(keys)
            progress(len(keys))

    def _problems_in(self, keys: Keys) -> list[str]:
        try:
            # A snapshot for each batch, so that the database need not keep old rows for the whole audit.
            with snapshot():
                return list(self.check(keys))
        except DatabaseError:
            raise
        # The rules trust what is stored, so an altered row can fail anywhere in them.
        except Exception as error:
            if len(keys) == 1:
                return [
                    f"{self.unit.capitalize()} {keys[0]}: its {self.name} cannot be recomputed: {error!r}."
                ]
            half = len(keys) // 2
            return self._problems_in(keys[:half]) + self._problems_in(keys[half:])


def all_checks() -> list[Check]:
    """Return every check that the audit makes, in the order in which it makes them."""

    def one_by_one(rows: QuerySet[Any], check: Callable[[Any], Iterable[str]]) -> Callable[[Keys], list[str]]:
        return lambda keys: [problem for row in rows.filter(pk__in=keys) for problem in check(row)]

    def by_game(name: str, check: Callable[[str], Iterable[str]]) -> Check:
        return Check(name, "game", len(GAMES), [[game] for game in GAMES], lambda keys: check(keys[0]))

    def table(name: str, unit: str, rows: QuerySet[Any], size: int, check: Callable[[Keys], Any]) -> Check:
        return Check(name, unit, rows.count(), _batches(rows, size), check)

    catalogue = registry.catalogue_ids()
    all_bouts, all_events = Bout.objects.order_by("pk"), Tournament.objects.order_by("pk")
    return [
        Check("catalogue", "card", len(catalogue), [catalogue], registry.catalogue_problems),
        table("cards", "profile", Profile.objects.all(), BATCH_SIZE, registry.problems),
        table("records", "show", Show.objects.all(), 50, shows.problems),
        table("history", "copy", Copy.objects.all(), 5000, collecting.copy_problems),
        table("copies", "pack", Pack.objects.all(), 5000, collecting.pack_problems),
        Check("numbers", "card", len(catalogue), [catalogue], collecting.catalogue_numbering_problems),
        table("serial numbers", "profile", Profile.objects.all(), BATCH_SIZE, collecting.numbering_problems),
        table("moves", "trade", Trade.objects.all(), 400, trade_problems),
        table("offers", "copy", Copy.objects.all(), 5000, unoffered_moves),
        table("codes", "run", PrintRun.objects.all(), 50, run_problems),
        table("results", "bout", all_bouts, 20, one_by_one(all_bouts, bouts.problems)),
        by_game("ratings", standing.rating_problems),
        by_game("belts", standing.belt_problems),
        table("standings", "event", all_events, 1, one_by_one(all_events, events.problems)),
        table("campaigns", "campaign", Campaign.objects.all(), 100, solo.campaign_problems),
        table("daily results", "try", Try.objects.all(), 50, solo.try_problems),
    ]


def _batches(rows: QuerySet[Any], size: int) -> Iterator[Keys]:
    """Yield the ids of the rows that exist at the start, so that a busy site cannot keep the audit going."""
    ids = rows.order_by("pk").values_list("pk", flat=True)
    done, last = 0, ids.last() or 0
    while keys := list(ids.filter(pk__gt=done, pk__lte=last)[:size]):
        yield keys
        done = keys[-1]
