"""Times `backup`, `restore` and `audit` on the big site, on both databases."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.pages import big_site
from benchmarks.sites import cost_of_command, embedded_site, production_site
from tests.support.site import Site


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, embedded_site() as source:
        backup = Path(folder, "site.zip")
        source.environment["RINGSIDE_HOME"] = str(big_site().parent)
        yield _cost("SQLite", source, "backup", backup)
        yield Figure("The backup", backup.stat().st_size / 2**20, "MB")
        with embedded_site() as site:
            yield _cost("SQLite", site, "restore", backup)
            yield _cost("SQLite", site, "audit")
        with production_site() as site:
            yield _cost("PostgreSQL", site, "restore", backup)
            yield _cost("PostgreSQL", site, "backup", Path(folder, "again.zip"))
            yield _cost("PostgreSQL", site, "audit")


def _cost(database: str, site: Site, command: str, *arguments: object) -> Figure:
    cost = cost_of_command(site, command, *arguments)
    note = f"{cost.processor_seconds:.0f} s of its own processor time, {cost.megabytes:.0f} MB"
    return Figure(f"{command} on {database}", cost.seconds, "s", note=note)
