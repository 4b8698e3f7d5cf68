"""Measures how much faster a simulation, and a deck lab run, are on two cores than on one."""

import json
import time
from collections.abc import Iterator

from benchmarks.figures import CannotMeasure, Figure
from benchmarks.sites import call_api, call_in_site, embedded_site, production_site, run_command
from tests.support.production import Part, ProductionSite

TIMES_AS_FAST = 1.7
SIMULATED_BOUTS = 8000
LAB_BOUTS = 8000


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
