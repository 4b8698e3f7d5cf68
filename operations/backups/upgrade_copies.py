"""Saves a backup of a site on SQLite before `serve` migrates it, since migrations cannot be undone."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from common import disk
from common.commands import pending_migrations
from common.errors import Refused
from operations.backups.making import ProgressMeter, back_up
from operations.backups.schema import Schema


def folder() -> Path:
    return Path(settings.HOME, "before-upgrades")


def is_due() -> bool:
    """Say whether this is a site on SQLite that an earlier version made, and that this one would change."""
    return connection.vendor == "sqlite" and bool(Schema.of_database().migrations and pending_migrations())


def save(meter: ProgressMeter) -> tuple[Path, list[str]]:
    """Save the copy, and return its path and any warnings. Refuse if the disk lacks room for the upgrade."""
    _require_room()
    # An upgrade that stopped halfway has another number when it starts again, so the first copy is kept.
    number = len(Schema.of_database().migrations) + 1
    path = folder() / f"{timezone.localdate()}-migration-{number}.zip"
    folder().mkdir(mode=0o700, exist_ok=True)
    try:
        return path, back_up(path, meter).warnings
    except Refused as error:
        raise Refused(f"The site was not upgraded, as no copy could be saved. {error.detail}") from error


def _require_room() -> None:
    database = Path(connection.settings_dict["NAME"])
    uploads = sum(file.stat().st_size for file in Path(settings.MEDIA_ROOT).rglob("*") if file.is_file())
    # The database counts twice: once for the copy, and once for the tables that migrations rebuild.
    needed = uploads + 2 * database.stat().st_size
    if disk.room_in(settings.HOME, after=needed) is not disk.Room.ENOUGH:
        wanted, free = needed + disk.RESERVE_BYTES, shutil.disk_usage(settings.HOME).free
        raise Refused(
            f"The site was not upgraded: a copy and the upgrade need {wanted / 2**20:,.0f} MB free in "
            f"{settings.HOME}, which has {free / 2**20:,.0f} MB. Free some space, or save a copy on "
            "another disk with `ringside backup FILE` and then run `ringside migrate`.",
            code="disk_full",
        )
