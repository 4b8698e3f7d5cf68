"""Measures a whole site under live bouts of the trading game. The players share the machine with it."""

import asyncio
import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial

import psycopg

from benchmarks.busy_work import busy_lab
from benchmarks.commits import PostgreSQLCommits, SQLiteCommits, delays
from benchmarks.figures import CannotMeasure, Figure, percentile
from benchmarks.releases import TODAY, Release, both_releases
from benchmarks.simulated_players import CHOICE_SECONDS, Traffic, play
from benchmarks.sites import embedded_site, logged_errors, production_site
from benchmarks.usage import cores_busy, cores_used
from tests.support.site import Site

BOUTS = 100
SECONDS = 20
WARMING_SECONDS = 10
SEARCH_TRIALS = 2
_USABLE_CORES = 1.8
MOST_TO_COMMIT = 300
MOST_TO_BE_PUSHED = 1000
"""A page that is pushed to must be no slower than one that polls, which may wait a second."""
MOST_TO_BE_SEEN = 150
LEAST_PERCENT_OFFERED = 95
"""The share of the planned requests that must be sent: a slow site holds players back, easing its load."""


@dataclass(frozen=True)
class Trial:
    """What happened under one number of bouts."""

    release: Release
    bouts: int
    traffic: Traffic
    committed: list[float]
    cores: dict[str, float]
    others: float = 0
    """The cores that the rest of the machine used meanwhile. More than a trace spoils the trial."""

    @property
    def failings(self) -> list[str]:
        """Return each way in which the load did not hold."""
        planned = 2 * self.bouts * SECONDS / 100
        polls, choices = (len(self.traffic.milliseconds[kind]) / planned for kind in ("poll", "choice"))
        shares = {"choices": choices * CHOICE_SECONDS} | ({"polls": polls} if self.release.polls else {})
        found = [f"{share:.0f}% of {kind}" for kind, share in shares.items() if share < LEAST_PERCENT_OFFERED]
        if _95th_percentile(self.committed) > MOST_TO_COMMIT:
            found.append("slow commits")
        if not self.release.polls and _95th_percentile(self.traffic.result_delays()) > MOST_TO_BE_PUSHED:
            found.append("slow pushes")
        return found + list(self.traffic.errors)[:3]

    def summary(self) -> Figure:
        verdict = f"failed ({'; '.join(self.failings)})" if self.failings else "held"
        seen = _95th_percentile(self.traffic.result_delays())
        cores = f"{sum(self.cores.values()):.2f} cores, beside {self.others:.2f} for other work"
        note = f"{verdict} on {cores}; seen within {seen:.0f} ms"
        name = f"{self.release.name}, {self.bouts} bouts: 95% committed within"
        return Figure(name, _95th_percentile(self.committed), "ms", note=note)

    def details(self) -> Iterator[Figure]:
        name, seen = self.release.name, self.traffic.result_delays()
        yield Figure(
            f"{name}: 95% of results seen by both within",
            percentile(seen, 95),
            "ms",
            most=self.release.target(MOST_TO_BE_SEEN),
            note=f"median {percentile(seen, 50):.0f}, of {len(seen):,}",
        )
        to_milliseconds = 1000 * SECONDS / len(self.traffic.milliseconds["choice"])
        costs = {part: cores * to_milliseconds for part, cores in self.cores.items()}
        note = ", ".join(f"{part} {cost:.1f}" for part, cost in costs.items())
        yield Figure(f"{name}: processor time a choice, all in", sum(costs.values()), "ms", note=note)


def _95th_percentile(delays: list[float]) -> float:
    """Return the time within which 95% of exchanges came. A site that let none be made has failed too."""
    return percentile(delays or [math.inf], 95)


def production() -> Iterator[Figure]:
    with both_releases() as (first, today):
        with production_trials(first) as trial:
            held_then = yield from _most_bouts(trial, trial(BOUTS))
        if not held_then:
            raise CannotMeasure("Release 1 held no load, so the machine must be busy.")
        with production_trials(today) as trial:
            held_now = yield from _most_bouts(trial, trial(BOUTS))
    yield Figure("Bouts held, against release 1's", held_now / held_then, "times", least=2)


@contextmanager
def production_trials(release: Release) -> Iterator[Callable[[int], Trial]]:
    """Start a production site, and yield a function that tries it under some number of bouts."""
    with production_site(release.command) as site:
        with psycopg.connect(site.database_url, autocommit=True) as database:
            database.execute("ALTER SYSTEM SET track_commit_timestamp = on")
        site.postgresql.restart()
        site.start()
        yield partial(_trial, release, site, PostgreSQLCommits(site.database_url), nullcontext)


def embedded() -> Iterator[Figure]:
    with embedded_site() as site:
        site.start()
        commits = SQLiteCommits(site.folder / "var" / "db.sqlite3")
        trial = partial(_trial, TODAY, site, commits, partial(busy_lab, TODAY, site))
        yield from _search(trial, trial(BOUTS // 2), guess=3 * BOUTS // 4)


def _most_bouts(trial: Callable[[int], Trial], first: Trial) -> Generator[Figure, None, int]:
    """Describe the first trial, and search from the number of bouts that would just fill the cores."""
    yield from first.details()
    guess = 5 * round(first.bouts * _USABLE_CORES / sum(first.cores.values()) / 5)
    return (yield from _search(trial, first, guess))


def _search(trial: Callable[[int], Trial], first: Trial, guess: int) -> Generator[Figure, None, int]:
    """Return the most live bouts that hold. It steps away until the answer changes, then halves the gap."""
    yield first.summary()
    held, failed = (0, first.bouts) if first.failings else (first.bouts, None)
    for _ in range(SEARCH_TRIALS):
        if failed is None:
            bouts = max(guess, round(held * 1.1))
        else:
            bouts = (held + failed) // 2 if held else round(failed * 0.85)
        result = trial(bouts)
        yield result.summary()
        held, failed = (held, bouts) if result.failings else (bouts, failed)
    note = f"not {failed}" if failed else "or more"
    yield Figure(f"{first.release.name}: the most bouts that held", held, note=note)
    return held


def _trial(
    release: Release,
    site: Site,
    commits: PostgreSQLCommits | SQLiteCommits,
    meanwhile: Callable[[], AbstractContextManager[None]],
    bouts: int,
) -> Trial:
    seats, earlier = release.start_live_bouts(site, bouts), logged_errors(site)

    async def run() -> tuple[dict[str, float], float, None]:
        return await asyncio.gather(
            cores_used(site, traffic.began, traffic.ended),
            cores_busy(traffic.began, traffic.ended),
            play(release.player, site.port, seats, traffic),
        )

    with meanwhile(), commits.watching():
        began = time.time() + WARMING_SECONDS
        traffic = Traffic(began, began + SECONDS)
        cores, busy, _ = asyncio.run(run())
    traffic.errors.update(logged_errors(site) - earlier)
    committed = delays(*commits.read(), traffic.began, traffic.ended)
    return Trial(release, bouts, traffic, committed, cores, max(busy - sum(cores.values()), 0))
