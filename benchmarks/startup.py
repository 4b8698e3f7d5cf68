"""Measures how long a person waits for a command, and for a site to start."""

import time
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.sites import embedded_site, run_command


def measure() -> Iterator[Figure]:
    with embedded_site() as site:
        brief = median(_seconds(run_command, site, "starter_deck") for _ in range(5))
        yield Figure("ringside starter_deck", brief, "s")
        yield Figure("ringside serve --demo, the first time", _seconds(site.start, "--demo"), "s")
        site.stop()
        yield Figure("ringside serve --demo, again", _seconds(site.start, "--demo"), "s")


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began
