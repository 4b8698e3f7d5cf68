"""Measures a whole site under live bouts of the trading game. The players share the machine with it."""

import asyncio
import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path

import psycopg

from benchmarks import simulated_players
from benchmarks.commits import PostgreSQLCommits, SQLiteCommits, delays
from benchmarks.figures import CannotMeasure, Figure, percentile
from benchmarks.sites import call_api, call_in_site, embedded_site, production_site
from tests.support.production import children
from tests.support.site import Site

BOUTS = 100
MOST_MILLISECONDS = 300
SECONDS = 60
SEARCH_SECONDS = 25
WARMING_SECONDS = 12
SEARCH_TRIALS = 4
LEAST_PERCENT_OFFERED = 95
"""The share of the planned requests that must be sent: a slow site holds players back, easing its load."""
_DRAIN_SECONDS = 2
_LOGGED_ERROR = re.compile(r"^\S+ \S+ (?:ERROR|CRITICAL) .*", re.MULTILINE)

Trial = Callable[[int, int], list[Figure]]


def production() -> Iterator[Figure]:
    with production_site() as site:
        with psycopg.connect(site.database_url, autocommit=True) as database:
            database.execute("ALTER SYSTEM SET track_commit_timestamp = on")
            # The manual's steps for a production site set this too.
            database.execute(f"ALTER DATABASE {database.info.dbname} SET default_toast_compression = lz4")
        site.postgresql.restart()
        site.start()
        parts = {
            "web": [site.process.pid],
            "workers": [part.process.pid for part in site.parts.values()],
            "PostgreSQL and Redis": [site.postgresql.process.pid, site.redis.process.pid],
        }
        trial = partial(_trial, site, PostgreSQLCommits(site.database_url), parts, nullcontext)
        figures = trial(BOUTS, SECONDS)
        yield from figures
        yield from _most_bouts(trial, BOUTS, figures, step=40)


def embedded() -> Iterator[Figure]:
    with embedded_site() as site:
        site.start()
        commits = SQLiteCommits(site.folder / "var" / "db.sqlite3")
        trial = partial(_trial, site, commits, {"site and lab": [site.process.pid]}, partial(_busy_lab, site))
        first = BOUTS // 2
        figures = trial(first, SEARCH_SECONDS)
        yield _summary(first, figures)
        yield from _most_bouts(trial, first, figures, step=20)


def _most_bouts(trial: Trial, bouts: int, figures: list[Figure], step: int) -> Iterator[Figure]:
    """Search for the most live bouts at which every target is met.

    It steps away from the first trial until the answer changes, and then halves the gap.
    """
    held, failed = (bouts, None) if _holds(figures) else (0, bouts)
    for _ in range(SEARCH_TRIALS):
        if failed is None:
            bouts = held + step
        else:
            bouts = (held + failed) // 2 if held or failed <= step else failed - step
        figures = trial(bouts, SEARCH_SECONDS)
        yield _summary(bouts, figures)
        held, failed = (bouts, failed) if _holds(figures) else (held, bouts)
    yield Figure(
        "The most bouts at which all that held", held, note=f"not at {failed}" if failed else "or more"
    )


def _holds(figures: list[Figure]) -> bool:
    return not any(figure.is_missed for figure in figures)


def _summary(bouts: int, figures: list[Figure]) -> Figure:
    misses = [f"{each.name}: {each.value:.0f} {each.unit}" for each in figures[1:] if each.is_missed]
    note = "; ".join([f"{'held' if _holds(figures) else 'failed'} on {figures[-1].value:.2f} cores", *misses])
    return Figure(figures[0].name, figures[0].value, "ms", note=note)


def _trial(
    site: Site,
    commits: PostgreSQLCommits | SQLiteCommits,
    parts: dict[str, list[int]],
    meanwhile: Callable[[], AbstractContextManager[None]],
    bouts: int,
    seconds: int,
) -> list[Figure]:
    seats = call_in_site(site, "live_bouts", f"start_live_bouts({bouts})")
    earlier = _logged_errors(site)
    with meanwhile(), commits.watching():
        began = time.time() + WARMING_SECONDS
        traffic = simulated_players.Traffic(began, began + seconds)
        cores = asyncio.run(_play(site, seats, traffic, parts))
        time.sleep(_DRAIN_SECONDS)
    taken = delays(*commits.read(), traffic.began, traffic.ended)
    traffic.errors.update(_logged_errors(site) - earlier)
    polls, choices, rematches = (traffic.milliseconds.get(kind, []) for kind in ("poll", "choice", "rematch"))
    offered = len(seats) * seconds / 100
    return [
        Figure(
            f"{bouts} bouts: 95% of exchanges committed within",
            percentile(taken, 95),
            "ms",
            most=MOST_MILLISECONDS,
            note=f"median {percentile(taken, 50):.0f}, slowest {max(taken):.0f}, of {len(taken):,}",
        ),
        Figure("Errors", traffic.errors.total(), most=0, note="; ".join(list(traffic.errors)[:3])),
        Figure("Polls, against one a second", len(polls) / offered, "%", least=LEAST_PERCENT_OFFERED),
        Figure(
            "Choices, against one every 5 s",
            len(choices) * simulated_players.CHOICE_SECONDS / offered,
            "%",
            least=LEAST_PERCENT_OFFERED,
        ),
        Figure("Bouts replaced", len(rematches) // 2),
        Figure("95% of polls answered within", percentile(polls, 95), "ms"),
        Figure("95% of choices answered within", percentile(choices, 95), "ms"),
        Figure("Cores in use", sum(cores.values()), note=", ".join(f"{k} {v:.2f}" for k, v in cores.items())),
    ]


async def _play(
    site: Site, seats: list[dict], traffic: simulated_players.Traffic, parts: dict[str, list[int]]
) -> dict[str, float]:
    """Let the players play, and return the cores that each part of the site used while it was measured."""

    async def used_by(moment: float) -> dict[str, float]:
        await asyncio.sleep(moment - time.time())
        used = {name: sum(map(_processor_seconds, pids)) for name, pids in parts.items()}
        return used | {"players": time.process_time()}

    before, after, _ = await asyncio.gather(
        used_by(traffic.began), used_by(traffic.ended), simulated_players.play(site.port, seats, traffic)
    )
    return {name: (after[name] - before[name]) / (traffic.ended - traffic.began) for name in after}


def _processor_seconds(pid: int) -> float:
    """Return the processor time used by a process and all that it has started."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(_processor_seconds, children(pid)))
    except OSError:
        return 0


def _logged_errors(site: Site) -> set[str]:
    return {line for log in site.folder.glob("*output") for line in _LOGGED_ERROR.findall(log.read_text())}


@contextmanager
def _busy_lab(site: Site) -> Iterator[None]:
    """Keep the deck lab busy with the longest run that it allows, and another whenever one ends."""
    user, stop = call_in_site(site, "live_bouts", "lab_user()"), threading.Event()
    ask = partial(call_api, site, user["token"])

    def keep_busy() -> None:
        while True:
            if not any(run["status"] == "running" for run in ask("lab-runs/")["results"]):
                ask("lab-runs/", {"deck": user["deck"], "bouts": 20_000})
            if stop.wait(1):
                return

    keeper = threading.Thread(target=keep_busy)
    keeper.start()
    try:
        yield
        was_kept_busy = keeper.is_alive()
    finally:
        stop.set()
        keeper.join()
    runs = ask("lab-runs/")["results"]
    ask(f"lab-runs/{runs[0]['id']}/cancel/", {})
    if not was_kept_busy or not any(run["played"] for run in runs):
        raise CannotMeasure("The lab was not kept busy.")
