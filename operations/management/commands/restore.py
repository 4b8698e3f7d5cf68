"""The `restore` command, which fills an empty site from a backup."""

from datetime import datetime
from pathlib import Path

from django.core.management.base import CommandParser
from django.utils import timezone

from operations.backups.command import FileCommand, meter
from operations.backups.making import BackupResult
from operations.backups.restoring import restore


class Command(FileCommand):
    help = "Fill an empty site from a backup made by this version or an earlier one, on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="Made by `ringside backup`.")

    def run(self, file: Path) -> BackupResult:
        return restore(file, meter)

    def summary(self, file: Path, contents: str, outcome: BackupResult) -> str:
        made_at = timezone.localtime(datetime.fromisoformat(outcome.manifest.made_at))
        return f"Restored the site as of {made_at:%Y-%m-%d %H:%M %Z} ({contents}). Now start or restart it."
