"""Heavy work that a benchmark keeps a site busy with, while it measures something else."""

import threading
import urllib.error
import urllib.request
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from benchmarks.figures import CannotMeasure
from benchmarks.releases import Release
from benchmarks.sites import call_api
from tests.support.site import Site


@contextmanager
def busy_lab(release: Release, site: Site) -> Iterator[None]:
    """Keep the deck lab busy with the longest run that it allows, and another whenever one ends."""
    user = release.lab_user(site)
    ask = partial(call_api, site, user["token"])

    def start_a_run_if_idle() -> None:
        if not any(run["status"] == "running" for run in ask("lab-runs/")["results"]):
            ask("lab-runs/", {"deck": user["deck"], "bouts": 20_000})

    with _repeating(start_a_run_if_idle, loops=1, pause=1):
        yield
    runs = ask("lab-runs/")["results"]
    ask(f"lab-runs/{runs[0]['id']}/cancel/", {})
    if not any(run["played"] for run in runs):
        raise CannotMeasure("The lab was not kept busy.")


@contextmanager
def download_loops(site: Site, path: str, loops: int) -> Iterator[Counter[int]]:
    """Have visitors with no account ask for a file over and over, and yield a count of the statuses."""
    statuses: Counter[int] = Counter()

    def download() -> None:
        try:
            with urllib.request.urlopen(site.url + path) as reply:
                reply.read()
                statuses[reply.status] += 1
        except urllib.error.HTTPError as refusal:
            with refusal:
                statuses[refusal.code] += 1

    with _repeating(download, loops, pause=0):
        yield statuses
    if not statuses[200]:
        raise CannotMeasure(f"{path} was never downloaded: {dict(statuses)}")


@contextmanager
def _repeating(step: Callable[[], None], loops: int, pause: float) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        step()
        while not stop.wait(pause):
            step()

    with ThreadPoolExecutor(loops) as threads:
        running = [threads.submit(repeat) for _ in range(loops)]
        try:
            yield
        finally:
            stop.set()
    for each in running:
        each.result()
