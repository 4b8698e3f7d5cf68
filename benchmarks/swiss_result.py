"""Measures entering a result in the last round of the largest Swiss, and opening its projector."""

import time
import urllib.request
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.releases import Release, both_releases
from benchmarks.sites import call_api, embedded_site, evaluate_in_site, production_site
from tests.support.site import Site

ENTRANTS, ROUNDS = 4096, 12
MOST_MILLISECONDS = 100
_TRIES, _SLOW_TRIES = 15, 3
# Release 1 has no such module, so the file is run by its path.
_PREPARE = f"""
import runpy
from accounts.models import User
from knox.models import AuthToken
token = AuthToken.objects.create(User.objects.create_user("organiser", password="never typed"))[1]
add_swiss = runpy.run_path({str(Path(__file__).parent / "content" / "last_round.py")!r})["add_swiss"]
"""


def measure() -> Iterator[Figure]:
    with both_releases() as releases:
        for release in releases:
            yield from figures_of(release)


def figures_of(release: Release) -> Iterator[Figure]:
    with production_site(release.command, web=1, bouts=1) as site:
        yield from _figures(release, "PostgreSQL", site)
    with embedded_site(release.command) as site:
        yield from _figures(release, "SQLite", site)


def _figures(release: Release, database: str, site: Site) -> Iterator[Figure]:
    site.start()
    token, swiss = evaluate_in_site(site, _PREPARE, f"token, add_swiss('organiser', {ENTRANTS}, {ROUNDS})")
    matches = iter(swiss["matches"][::50])

    def enter_a_result() -> None:
        match, sides = next(matches)
        call_api(site, token, f"tournaments/{swiss['event']}/matches/{match}/result/", {"winner": sides[1]})

    tries, name = _SLOW_TRIES if release.polls else _TRIES, f"{release.name}, {database}"
    taken = _times(enter_a_result, tries)
    most = release.target(MOST_MILLISECONDS)
    yield Figure(f"{name}: a result", median(taken), "ms", most=most, note=f"slowest {max(taken):,.0f}")
    open_projector = partial(_download, f"{site.url}/events/{swiss['event']}/projector/")
    size = f"{len(open_projector()) / 1000:.0f} kB"
    yield Figure(f"{name}: the projector", median(_times(open_projector, tries)), "ms", note=size)


def _times(work: Callable[[], object], tries: int) -> list[float]:
    """Return the milliseconds of each try, after one that is not counted."""
    taken = []
    for _ in range(tries + 1):
        began = time.perf_counter()
        work()
        taken.append((time.perf_counter() - began) * 1000)
    return taken[1:]


def _download(url: str) -> bytes:
    with urllib.request.urlopen(url) as reply:
        return reply.read()
