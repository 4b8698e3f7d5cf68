"""Measures each job that a live bout gives the site, one at a time in one process."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.sites import call_in_site, embedded_site, run_command

BOUTS = 8


def measure() -> Iterator[Figure]:
    with embedded_site() as site:
        run_command(site, "migrate")
        jobs = call_in_site(site, "exchanges", f"costs_of_jobs({BOUTS})")
    choices = jobs["A first choice"]["times"] + jobs["A second choice"]["times"]
    for name, job in jobs.items():
        note = f"{job['queries']:.1f} queries, {job['bytes'] / 1000:.1f} kB; {job['times']} times"
        yield Figure(name, job["milliseconds"], "ms", note=note)
    in_all = sum(job["milliseconds"] * job["times"] for job in jobs.values())
    yield Figure("All of those, for each choice", in_all / choices, "ms")
