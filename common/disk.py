"""Notices a disk that is full or nearly so, and refuses in words what would not fit."""

import errno
import shutil
import sqlite3
import tempfile
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import OperationalError
from django.utils.translation import gettext

from common.errors import Refused

RESERVE_BYTES = 64 * 2**20
"""What uploads must leave free, so that bouts can go on. A small disk keeps a twentieth instead."""
FULL_BYTES = 256 * 2**10
_POSTGRESQL_DISK_FULL = "53100"


class Room(StrEnum):
    ENOUGH = "enough"
    LOW = "low"
    FULL = "full"


class DiskFull(Refused):
    status = 503
    code = "disk_full"

    def __init__(self) -> None:
        super().__init__(
            gettext(
                "The site's disk is full, so this was not saved. Tell whoever runs it, and try again later."
            )
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": "60"}


def written_folders() -> list[Path]:
    """Return the folders that the site writes files to."""
    return [Path(each) for each in (settings.HOME, settings.MEDIA_ROOT, tempfile.gettempdir())]


def room() -> Room:
    """Return how much room is left on the fullest of the disks that the site writes files to."""
    found = {room_in(folder) for folder in written_folders()}
    return next(each for each in reversed(Room) if each in found)


def require_room(folder: Path, size: int) -> None:
    """Refuse a file of this size if it would eat into the reserve."""
    if room_in(folder, after=size) is not Room.ENOUGH:
        raise DiskFull


def is_disk_full(error: BaseException | None) -> bool:
    """Say whether a write to a file, or to either database, failed for lack of room."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if not isinstance(error, OperationalError):
        return False
    if isinstance(cause := error.__cause__, sqlite3.Error):
        # When it is the log's index that cannot grow, SQLite reports only an I/O error.
        return cause.sqlite_errorcode == sqlite3.SQLITE_FULL or room_in(settings.HOME) is Room.FULL
    return getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL


def room_in(folder: Path, after: int = 0) -> Room:
    """Return how much room this folder's disk has, once so many more bytes are written."""
    usage = shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists()))
    if usage.free - after < FULL_BYTES:
        return Room.FULL
    return Room.LOW if usage.free - after < min(RESERVE_BYTES, usage.total // 20) else Room.ENOUGH
