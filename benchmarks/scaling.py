"""Measures how work scales: with a second core, and with ten times the identical entries or namesakes."""

import json
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from benchmarks.figures import CannotMeasure, Figure
from benchmarks.release_one import release_one
from benchmarks.sites import call_api, call_in_site, embedded_site, production_site, run_command
from tests.support.production import Part, ProductionSite
from tests.support.site import FROM_CHECKOUT, Site

TIMES_AS_FAST = 1.7
SIMULATED_BOUTS = 8000
LAB_BOUTS = 8000
MOST_GROWTH = 12
FEWEST_COPIES = {"dossier": 10, "namesakes": 100}
_COPIES = Path(__file__).with_name("content") / "copies.py"


def simulate() -> Iterator[Figure]:
    arguments = ("simulate", "trading", "--bouts", SIMULATED_BOUTS, "--json", "--jobs")
    with embedded_site() as site:
        one, two = (json.loads(run_command(site, *arguments, jobs)) for jobs in (1, 2))
    if one["digest"] != two["digest"]:
        raise CannotMeasure("Two jobs gave other results than one.")
    yield _gain(f"{SIMULATED_BOUTS:,} bouts, two jobs against one", one["seconds"], two["seconds"])


def lab() -> Iterator[Figure]:
    with production_site(web=1, bouts=1, background=1) as site:
        site.start()
        user = call_in_site(site, "live_bouts", "lab_user()")
        one, alone = _lab_run(site, **user)
        site.parts["second"] = Part(site, "second", site.parts["background"].arguments)
        site.parts["second"].start()
        two, together = _lab_run(site, **user)
    if alone != together:
        raise CannotMeasure("Two workers gave other results than one.")
    yield _gain(f"{LAB_BOUTS:,} bouts, two workers against one", one, two)


def _lab_run(site: ProductionSite, token: str, deck: int) -> tuple[float, object]:
    began = time.perf_counter()
    run = call_api(site, token, "lab-runs/", {"deck": deck, "bouts": LAB_BOUTS, "seed": "benchmark"})
    while (status := call_api(site, token, "lab-runs/")["results"][0]["status"]) == "running":
        time.sleep(0.25)
    seconds = time.perf_counter() - began
    if status != "finished":
        raise CannotMeasure(f"The lab run is {status}.")
    return seconds, call_api(site, token, f"lab-runs/{run['id']}/")["results"]


def _gain(name: str, one: float, two: float) -> Figure:
    return Figure(name, one / two, "times", least=TIMES_AS_FAST, note=f"{two:.1f} s against {one:.1f} s")


def copies() -> Iterator[Figure]:
    yield from _growth("", FROM_CHECKOUT, steps=2, trials=3, most=MOST_GROWTH)
    with release_one() as command:
        yield from _growth("Release 1, ", command, steps=1, trials=1, most=None)


def _growth(
    label: str, command: Sequence[str], steps: int, trials: int, most: int | None
) -> Iterator[Figure]:
    """Yield how time and memory grow with each of so many steps of ten times."""
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), command) as site:
        run_command(site, "migrate")
        for case, fewest in FEWEST_COPIES.items():
            counts = [fewest * 10**step for step in range(steps + 1)]
            call = f"runpy.run_path({str(_COPIES)!r})['costs']({case!r}, {counts}, {trials})"
            code = f"import json, runpy; print(json.dumps({call}))"
            for few, many in pairwise(
                json.loads(run_command(site, "shell", "-v0", "--traceback", "-c", code))
            ):
                for what, unit in (("time", "s"), ("memory", "MB")):
                    name = f"{label}{case}, {few['count']:,} to {many['count']:,}: {what}"
                    note = f"{few[what]:.2f} to {many[what]:.2f} {unit}"
                    yield Figure(name, many[what] / few[what], "times", most=most, note=note)
