"""Checks that the site can write its files, and that there is room for them."""

import shutil
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from common import disk
from operations.backups import upgrade_copies
from operations.doctor.findings import Finding, Part

DISK = Part("disk")
_COPY_IS_OLD_AFTER = timedelta(days=30)
_FREE_SOME = "Free some space. `card-images` in RINGSIDE_HOME is a cache, and can be deleted."


def check() -> Iterator[Finding]:
    # The site makes a missing folder when it first needs it.
    yield from (_folder(folder) for folder in disk.written_folders() if folder.exists())
    old = (timezone.now() - _COPY_IS_OLD_AFTER).timestamp()
    if any(copy.stat().st_mtime < old for copy in upgrade_copies.folder().glob("*.zip")):
        yield DISK.warning(
            f"{upgrade_copies.folder()} has a copy of the site that is over {_COPY_IS_OLD_AFTER.days} days "
            "old. It keeps whatever people have deleted since.",
            "Delete it, unless you may still go back to that version.",
        )


def _folder(folder: Path) -> Finding:
    free = f"{folder} has {shutil.disk_usage(folder).free / 2**20:,.0f} MB free"
    match disk.room_in(folder):
        case disk.Room.FULL:
            return DISK.problem(f"{free}, so nothing can be saved.", _FREE_SOME)
        case disk.Room.LOW:
            return DISK.problem(f"{free}, so photos, evidence and imports are refused.", _FREE_SOME)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return DISK.problem(
            f"{folder} cannot be written to: {error.strerror}.",
            "Run this as the site's user. If you did, make it a folder that this user owns.",
        )
    return DISK.ok(f"{free}.")
