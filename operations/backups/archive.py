"""Reads and writes the backup file: a ZIP of the tables as JSON lines, the uploads, and a manifest."""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from common.errors import Refused

FORMAT = 1
# The first member, so that the start of a file says what it is even when its end is lost.
_LABEL = "ringside-backup"
_NAME_OFFSET = 30
_MANIFEST = "manifest.json"
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, LookupError, TypeError)


@dataclass(frozen=True)
class TableEntry:
    """What the manifest says about one table."""

    columns: list[str]
    rows: int
    last_id: int | None
    """The highest id ever given, which a deleted row may have had."""


@dataclass(frozen=True)
class Manifest:
    """The list of what a backup holds."""

    made_at: str
    migrations: list[str]
    tables: dict[str, TableEntry]
    uploads: list[str]
    secret_key: str | None
    """The key, if the site generated it. One from the environment is left out."""
    secret_key_check: str

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_NAME_OFFSET + len(_LABEL))
    return start.startswith(b"PK\x03\x04") and start.endswith(_LABEL.encode())


@contextmanager
def whole_or_absent(path: Path) -> Iterator[IO[bytes]]:
    """Open a private file for writing, which takes this name only once all of it is on the disk."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


class Writer:
    """Adds the members of a backup to an open ZIP file."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive

    def add_upload(self, name: str, file: IO[bytes]) -> None:
        # Stored as it is: photos and PDFs are compressed already.
        with self._archive.open(ZipInfo(f"uploads/{name}"), "w", force_zip64=True) as member:
            shutil.copyfileobj(file, member)

    def add_table(self, name: str, lines: Iterable[bytes]) -> None:
        with self._archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as member:
            for chunk in lines:
                member.write(chunk)

    def add_manifest(self, manifest: Manifest) -> None:
        self._archive.writestr(_MANIFEST, json.dumps(asdict(manifest), indent=1))


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    with whole_or_absent(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_LABEL, str(FORMAT), ZIP_STORED)
        yield Writer(archive)


def damaged(cause: object) -> Refused:
    return Refused(f"The backup is damaged: {cause}. Use another copy.", code="damaged")


class Reader:
    """Reads a backup, having checked that it passes every checksum and has all that its manifest lists."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        try:
            self._check_format()
            if member := archive.testzip():
                raise damaged(f"{member} fails its checksum")
            self.manifest = self._read_manifest()
        except _UNREADABLE as error:
            raise damaged(error) from error

    def _check_format(self) -> None:
        if (found := int(self._archive.read(_LABEL))) != FORMAT:
            raise Refused(
                f"The backup has format {found}, and this Ringside reads format {FORMAT}. Upgrade it first.",
                code="newer_version",
            )

    def _read_manifest(self) -> Manifest:
        fields: dict[str, Any] = json.loads(self._archive.read(_MANIFEST))
        tables = {name: TableEntry(**table) for name, table in dict(fields["tables"]).items()}
        manifest = Manifest(**fields | {"tables": tables})
        listed = {f"tables/{name}.jsonl" for name in tables} | {
            f"uploads/{name}" for name in manifest.uploads
        }
        if missing := listed - set(self._archive.namelist()):
            raise damaged(f"it lacks {min(missing)}")
        return manifest

    def table(self, name: str) -> IO[bytes]:
        return self._archive.open(f"tables/{name}.jsonl")

    def upload(self, name: str) -> IO[bytes]:
        return self._archive.open(f"uploads/{name}")


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    try:
        recognised = is_backup(path)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.", code="unreadable") from error
    if not recognised:
        what = "is not a file made by `ringside backup`" if path.stat().st_size else "is empty"
        raise Refused(f"{path} {what}.", code="not_a_backup")
    try:
        archive = ZipFile(path)
    except _UNREADABLE as error:
        raise Refused(
            "The backup's index, which is at its end, is missing or damaged. "
            "The file was probably cut short when it was copied.",
            code="truncated",
        ) from error
    with archive:
        yield Reader(archive)
