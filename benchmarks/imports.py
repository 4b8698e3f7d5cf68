"""`import_records` on a results table, verified and with tiers, and on ten times as many rows.

Each import is the whole command, in a new process, on a new SQLite site.
"""

import csv
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import CannotMeasure, Figure
from tests.support.site import ROOT

RESULTS = ROOT.parent / "shared" / "data" / "mma_results.csv"
MANAGE = [sys.executable, str(ROOT / "manage.py")]
COPIES = 10
MOST_SECONDS = 20
MOST_GROWTH = 12


class Run(NamedTuple):
    bouts: int
    seconds: float
    megabytes: float
    tiers: Counter[str]

    def figure(self, most: int | None = None) -> Figure:
        return Figure(f"{self.bouts:,} bouts", self.seconds, "s", most=most, note=f"{self.megabytes:.0f} MB")


def multiply(source: Path, target: Path) -> None:
    """Each copy has fighters of its own, so that there are ten times as many careers too."""
    with source.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with target.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for copy in range(COPIES):
            for row in rows:
                own = ("Fighter", "Fighter ID", "Opponent", "Opponent ID", "Event")
                writer.writerow(row | {column: f"{row[column]} {copy}" for column in own})


def run_import(file: Path, home: Path) -> Run:
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "CELERY_BROKER_URL")
    }
    env = inherited | {"RINGSIDE_HOME": str(home)}
    reviewer = "from accounts.models import User; User.objects.create_user('reviewer', is_staff=True)"
    for command in (["migrate"], ["shell", "-c", reviewer]):
        subprocess.run([*MANAGE, *command, "-v0"], env=env, check=True)

    command = ["import_records", str(file), "--discipline", "mma", "--verify-as", "reviewer", "--json"]
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen([*MANAGE, *command], env=env, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            raise CannotMeasure(f"The import of {file} failed.")
        output.seek(0)
        report = json.load(output)

    with closing(sqlite3.connect(home / "db.sqlite3")) as database:
        tiers = Counter(tier for (tier,) in database.execute("SELECT tier FROM registry_profile"))
    if tiers != Counter(fighter["tier"] or "" for fighter in report["fighters"]):
        raise CannotMeasure("The profiles' tiers are not those of the report.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(report["verified"], seconds, megabytes, tiers)


def measure() -> Iterator[Figure]:
    source = Path(os.environ.get("RESULTS_TABLE", RESULTS))
    if not source.is_file():
        raise CannotMeasure(f"There is no results table at {source}. RESULTS_TABLE may name another.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = run_import(source, folder / "small")
        yield small.figure(MOST_SECONDS)
        multiply(source, folder / "large.csv")
        large = run_import(folder / "large.csv", folder / "large")
    if large.tiers != Counter({tier: COPIES * count for tier, count in small.tiers.items()}):
        raise CannotMeasure("Ten copies did not give ten times the fighters of each tier.")
    yield large.figure()
    yield Figure("Growth in time", large.seconds / small.seconds, "times", most=MOST_GROWTH)
    yield Figure("Growth in memory", large.megabytes / small.megabytes, "times", most=MOST_GROWTH)
