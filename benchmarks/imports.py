"""Times `import_records` on a results table, verified and with tiers, and on ten times as many rows.

    python benchmarks/imports.py [FILE]

Each import is the whole command, in a new process, on a new SQLite site. Exits 1 if a target is missed.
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
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
RESULTS = ROOT.parent / "shared" / "data" / "mma_results.csv"
MANAGE = [sys.executable, str(ROOT / "manage.py")]
COPIES = 10
MOST_SECONDS = 20
MOST_GROWTH = 12


class Run(NamedTuple):
    bouts: int
    seconds: float
    cpu_seconds: float
    megabytes: float
    tiers: Counter[str]

    def __str__(self) -> str:
        took = f"{self.seconds:5.1f} s ({self.cpu_seconds:.1f} s of CPU)"
        return f"{self.bouts:>7,} bouts: {took}, {self.megabytes:.0f} MB"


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


def measure(file: Path, home: Path) -> Run:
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
            sys.exit(f"The import of {file} failed.")
        output.seek(0)
        report = json.load(output)

    with closing(sqlite3.connect(home / "db.sqlite3")) as database:
        tiers = Counter(tier for (tier,) in database.execute("SELECT tier FROM registry_profile"))
    if tiers != Counter(fighter["tier"] or "" for fighter in report["fighters"]):
        sys.exit("The profiles' tiers are not those of the report.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(report["verified"], seconds, usage.ru_utime + usage.ru_stime, megabytes, tiers)


def main() -> int:
    source = Path(sys.argv[1]) if len(sys.argv) > 1 else RESULTS
    if not source.is_file():
        sys.exit(f"There is no results table at {source}.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(small := measure(source, folder / "small"), flush=True)
        multiply(source, folder / "large.csv")
        print(large := measure(folder / "large.csv", folder / "large"))
    if large.tiers != Counter({tier: COPIES * count for tier, count in small.tiers.items()}):
        sys.exit("Ten copies did not give ten times the fighters of each tier.")
    targets = [
        ("Seconds for the file", small.seconds, MOST_SECONDS),
        ("Growth in time", large.seconds / small.seconds, MOST_GROWTH),
        ("Growth in memory", large.megabytes / small.megabytes, MOST_GROWTH),
    ]
    for name, value, most in targets:
        print(f"{name}: {value:.1f}, at most {most}: {'met' if value <= most else 'MISSED'}")
    return 0 if all(value <= most for _, value, most in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
