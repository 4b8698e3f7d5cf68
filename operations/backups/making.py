"""Makes a backup of a site, which may be in use."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from common.commands import missing_database_file
from common.db.snapshot import snapshot
from common.errors import Conflict, Refused
from operations.backups import archive, secret_key
from operations.backups.archive import Manifest, TableEntry, Writer
from operations.backups.schema import Schema
from operations.backups.tables import Progress

MOST_SNAPSHOTS = 10
ProgressMeter = Callable[[str, int], AbstractContextManager[Progress]]
"""Given what is being counted and how many there are, shows how many are done."""


@dataclass(frozen=True)
class BackupResult:
    manifest: Manifest
    warnings: list[str]


def back_up(path: Path, meter: ProgressMeter) -> BackupResult:
    _require_a_site()
    try:
        _require_replaceable(path)
        with archive.writing(path) as writer:
            return _write(writer, meter)
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if _is_upload(error.filename) else error.strerror
        raise Refused(f"Cannot write {path}: {cause}.", code="unwritable") from error


def _require_a_site() -> None:
    if missing_database_file() or not (schema := Schema.of_database()).migrations:
        raise Refused(
            "There is no site to back up. Check RINGSIDE_HOME and DATABASE_URL.", code="no_database"
        )
    if unknown := schema.unknown_migrations():
        raise Refused(
            f"The database has a migration that this Ringside lacks, {unknown[0]}. "
            "Back it up with the version that migrated it.",
            code="newer_version",
        )


def _require_replaceable(path: Path) -> None:
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or archive.is_backup(path))):
        raise Refused(f"{path} exists and is not a backup, so it was not replaced.", code="exists")


def _is_upload(filename: object) -> bool:
    return str(filename).startswith(str(settings.MEDIA_ROOT))


def _write(writer: Writer, meter: ProgressMeter) -> BackupResult:
    """Write one snapshot of the tables, with the uploads that it names.

    If an upload is deleted before it is copied, a later snapshot is taken, which no longer names it. Uploads
    never change, so each try has less to copy than the last.
    """
    copied: set[str] = set()
    missing: set[str] = set()
    for _ in range(MOST_SNAPSHOTS):
        with snapshot():
            made_at, schema = timezone.now(), Schema.of_database()
            named = {name for table in schema.tables.values() for name in table.uploads()}
            copied |= _copy_uploads(writer, named - copied, meter)
            missing, missing_before = named - copied, missing
            if not missing <= missing_before:
                continue
            key = str(settings.SECRET_KEY)
            manifest = Manifest(
                made_at=made_at.isoformat(timespec="seconds"),
                migrations=sorted(schema.migrations),
                tables=_copy_tables(writer, schema, meter),
                uploads=sorted(named - missing),
                secret_key=None if secret_key.from_environment() else key,
                secret_key_check=secret_key.check_of(key),
            )
        writer.add_manifest(manifest)
        return BackupResult(manifest, [f"The site has lost the upload {name}." for name in sorted(missing)])
    raise Conflict("Uploads kept being deleted while they were copied. Try again.")


def _copy_uploads(writer: Writer, names: Collection[str], meter: ProgressMeter) -> set[str]:
    copied = set()
    with meter("upload", len(names)) as progress:
        for name in sorted(names):
            try:
                file = default_storage.open(name)
            except FileNotFoundError:
                continue
            with file:
                writer.add_upload(name, file)
            copied.add(name)
            progress(1)
    return copied


def _copy_tables(writer: Writer, schema: Schema, meter: ProgressMeter) -> dict[str, TableEntry]:
    entries = {
        name: TableEntry(table.columns, table.rows.count(), table.last_id())
        for name, table in schema.tables.items()
    }
    with meter("row", sum(entry.rows for entry in entries.values())) as progress:
        for name, table in schema.tables.items():
            writer.add_table(name, table.dump(progress))
    return entries
