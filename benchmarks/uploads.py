"""Measures what it costs to read a file in a capped process: starting one, and the costliest files."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.sites import call_in_site, embedded_site


def measure() -> Iterator[Figure]:
    with embedded_site() as site:
        first, later = call_in_site(site, "costly_files", "milliseconds_for_a_small_file()")
        yield Figure("A small file, with a launcher to start", first, "ms")
        yield Figure("A small file, after that", later, "ms")
        for name, call in {
            "A WebP": "cost_of_largest_webp()",
            "A web page": "cost_of_largest_page()",
        }.items():
            cost = call_in_site(site, "costly_files", call)
            note = f"of {cost['cap']:,}; {cost['seconds']:.0f} s of processor time; {cost['file']}"
            yield Figure(f"{name}: peak memory", cost["megabytes"], "MB", note=note)
