"""The `backup` command, which saves a whole site to one file."""

from pathlib import Path

from django.core.management.base import CommandParser

from operations.backups.command import FileCommand, meter
from operations.backups.making import BackupResult, back_up


class Command(FileCommand):
    help = "Save the whole site, with its uploads, in one private file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="Such as site.zip. An earlier backup there is replaced.")

    def run(self, file: Path) -> BackupResult:
        return back_up(file, meter)

    def summary(self, file: Path, contents: str, outcome: BackupResult) -> str:
        return f"Saved {file} ({contents}). It holds private data, so keep it safe."
