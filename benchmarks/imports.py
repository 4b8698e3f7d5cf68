"""Times `import_records` on a results table, verified and with tiers, and on ten times as many rows.

Each import is the whole command, in a new process, on a new SQLite site.
"""

import csv
import json
import os
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import CannotMeasure, Figure
from benchmarks.sites import call_in_site, cost_of_command, embedded_site, run_command
from tests.support.site import ROOT

RESULTS = ROOT.parent / "shared" / "data" / "mma_results.csv"
COPIES = 10
MOST_SECONDS = 20
MOST_GROWTH = 12


class ImportRun(NamedTuple):
    bouts: int
    seconds: float
    megabytes: float
    tiers: Counter[str]

    def figure(self, most: int | None = None) -> Figure:
        return Figure(f"{self.bouts:,} bouts", self.seconds, "s", most=most, note=f"{self.megabytes:.0f} MB")


def multiply(source: Path, target: Path) -> None:
    """Write ten copies of a table. Each has fighters of its own, so there are ten times the careers too."""
    with source.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with target.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for copy in range(COPIES):
            for row in rows:
                own = ("Fighter", "Fighter ID", "Opponent", "Opponent ID", "Event")
                writer.writerow(row | {column: f"{row[column]} {copy}" for column in own})


def run_import(file: Path) -> ImportRun:
    with embedded_site() as site:
        run_command(site, "migrate")
        call_in_site(site, "people", "add_reviewer()")
        arguments = ["import_records", file, "--discipline", "mma", "--verify-as", "reviewer", "--json"]
        cost = cost_of_command(site, *arguments)
        report = json.loads(cost.output)
        with closing(sqlite3.connect(site.folder / "var" / "db.sqlite3")) as database:
            tiers = Counter(tier for (tier,) in database.execute("SELECT tier FROM registry_profile"))
    if tiers != Counter(fighter["tier"] or "" for fighter in report["fighters"]):
        raise CannotMeasure("The profiles' tiers are not those of the report.")
    return ImportRun(report["verified"], cost.seconds, cost.megabytes, tiers)


def measure() -> Iterator[Figure]:
    source = Path(os.environ.get("RESULTS_TABLE", RESULTS)).resolve()
    if not source.is_file():
        raise CannotMeasure(f"There is no results table at {source}. RESULTS_TABLE may name another.")
    small = run_import(source)
    yield small.figure(MOST_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        multiply(source, copies := Path(folder, "copies.csv"))
        large = run_import(copies)
    if large.tiers != Counter({tier: COPIES * count for tier, count in small.tiers.items()}):
        raise CannotMeasure("Ten copies did not give ten times the fighters of each tier.")
    yield large.figure()
    yield Figure("Growth in time", large.seconds / small.seconds, "times", most=MOST_GROWTH)
    yield Figure("Growth in memory", large.megabytes / small.megabytes, "times", most=MOST_GROWTH)
