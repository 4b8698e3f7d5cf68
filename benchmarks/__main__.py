"""Runs the benchmarks that are named, or all of them, and prints each figure beside its target."""

import argparse
import os
import platform
import sys
import time
from functools import partial

from benchmarks import (
    backups,
    cards,
    collecting,
    crowded,
    engines,
    exchange,
    imports,
    load,
    pages,
    pairing,
    scaling,
    spectators,
    startup,
    swiss_result,
    upgrade,
    uploads,
)
from benchmarks.figures import CannotMeasure
from games.simulation import available_cores

BENCHMARKS = {
    "engines": engines.measure,
    "simulate": scaling.simulate,
    "lab": scaling.lab,
    "copies": scaling.copies,
    "exchange": exchange.measure,
    "load": load.production,
    "load-embedded": load.embedded,
    "spectators": spectators.measure,
    "crowded": crowded.measure,
    "swiss-result": swiss_result.measure,
    "pages": partial(pages.on_postgresql, pages.visit),
    "pages-sqlite": partial(pages.on_sqlite, pages.visit),
    "collecting": partial(pages.on_postgresql, collecting.visit),
    "collecting-sqlite": partial(pages.on_sqlite, collecting.visit),
    "imports": imports.measure,
    "uploads": uploads.measure,
    "pairing": pairing.measure,
    "cards": cards.measure,
    "startup": startup.measure,
    "backups": backups.measure,
    "upgrade": upgrade.on_postgresql,
    "upgrade-sqlite": upgrade.on_sqlite,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        "scripts/benchmark", description="Prints each figure beside its target, and exits 1 if one is missed."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)}. By default, all.")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from {', '.join(BENCHMARKS)}")
    machine = f"{available_cores()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}, load average {os.getloadavg()[0]:.1f}")
    began = time.monotonic()
    short = [name for name in names if not _run(name)]
    print(f"\nThat took {(time.monotonic() - began) / 60:.1f} minutes.")
    print(f"Missed, or not measured: {', '.join(short)}." if short else "Every target was met.")
    return int(bool(short))


def _run(name: str) -> bool:
    """Run one benchmark, print its figures, and return whether it met every target."""
    print(f"\n{name}", flush=True)
    met = True
    try:
        for figure in BENCHMARKS[name]():
            print(f"  {figure}", flush=True)
            met &= not figure.is_missed
    except CannotMeasure as error:
        print(f"  NOT MEASURED. {error}", flush=True)
        return False
    return met


if __name__ == "__main__":
    sys.exit(main())
