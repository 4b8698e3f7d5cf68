"""The base class of the `backup` and `restore` commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import OperationalError
from tqdm import tqdm

from common import commands
from common.errors import Refused
from operations.backups.making import BackupResult
from operations.backups.tables import Progress


@contextmanager
def meter(unit: str, total: int) -> Iterator[Progress]:
    """Show a progress bar, if the work takes more than a second."""
    with tqdm(total=total, desc=f"{unit}s", unit=unit, unit_scale=True, mininterval=1, delay=1) as bar:
        yield bar.update


class FileCommand(commands.Command):
    # Both work on a database at any migration, so that a site can be saved before it is upgraded.
    needs_database = False

    def run(self, file: Path) -> BackupResult:
        raise NotImplementedError

    def summary(self, file: Path, contents: str, outcome: BackupResult) -> str:
        raise NotImplementedError

    def report(self, **options: Any) -> commands.Report:
        file = options["file"]
        try:
            outcome = self.run(file)
        except OperationalError as error:
            raise Refused(
                f"The database failed, and nothing was changed: {error}", code="no_database"
            ) from error
        for warning in outcome.warnings:
            self.stderr.write(warning)
        manifest = outcome.manifest
        counts = {"rows": manifest.rows, "uploads": len(manifest.uploads)}
        contents = ", ".join(f"{name}: {count:,}" for name, count in counts.items())
        data = {"file": str(file), "made_at": manifest.made_at, **counts, "warnings": outcome.warnings}
        return commands.Report(self.summary(file, contents, outcome), data)
