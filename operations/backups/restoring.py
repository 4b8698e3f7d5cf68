"""Fills an empty site from a backup, with all of it or nothing."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files.utils import validate_file_name
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.exceptions import NodeNotFoundError

from common.errors import Conflict, Refused
from operations.backups import archive, secret_key
from operations.backups.archive import Manifest, Reader, damaged
from operations.backups.making import BackupResult, ProgressMeter
from operations.backups.schema import Schema, migrate_to_today

# What `migrate` and a first start put in a site that nobody has used. A person's card implies a profile.
NOT_DATA = {
    *("auth.Permission", "contenttypes.ContentType", "sessions.Session"),
    *("registry.Card", "bouts.Pulse", "operations.Installation"),
}
_SQLITE_CACHE_KIB = 64 * 1024


def restore(path: Path, meter: ProgressMeter) -> BackupResult:
    with archive.reading(path) as backup:
        schema = _schema_of(backup.manifest)
        try:
            settings.HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
            with ExitStack() as undo:
                with _one_transaction():
                    schema.replace(_empty_site())
                    _allow_old_namesakes()
                    _load_tables(backup, schema, meter)
                    migrate_to_today()
                    _place_files(backup, undo, meter)
                undo.pop_all()
        except OSError as error:
            raise Refused(f"Cannot write in {settings.HOME}: {error.strerror}.", code="unwritable") from error
    return BackupResult(backup.manifest, list(_key_warnings(backup.manifest)))


def _schema_of(manifest: Manifest) -> Schema:
    schema = Schema(manifest.migrations)
    if unknown := schema.unknown_migrations():
        raise Refused(
            f"The backup is from a later version of Ringside, which has the migration {unknown[0]}. "
            "Upgrade this one first.",
            code="newer_version",
        )
    try:
        due = {(name, column) for name, table in schema.tables.items() for column in table.columns}
    except (NodeNotFoundError, ValueError) as error:
        raise damaged("its list of migrations has a gap") from error
    found = {(name, column) for name, table in manifest.tables.items() for column in table.columns}
    if due != found:
        raise damaged(f"its tables and its migrations disagree about {'.'.join(min(due ^ found))}")
    return schema


@contextmanager
def _one_transaction() -> Iterator[None]:
    # SQLite alters tables only while foreign keys are off, and cannot turn them off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KIB}")
        yield


def _empty_site() -> Schema:
    present = Schema.of_database()
    if unknown := present.unknown_migrations():
        raise Conflict(
            f"The database belongs to a later version or another program: it has the migration {unknown[0]}.",
            code="not_empty",
        )
    for table in present.tables.values():
        table.keep_others_out()
        if table.label not in NOT_DATA and table.rows.exists():
            raise Conflict(
                f"This site already has data (in {table.name}), so nothing was restored. "
                "Restore into an empty RINGSIDE_HOME, or an empty database.",
                code="not_empty",
            )
    return present


def _allow_old_namesakes() -> None:
    """Drop release 1's index of usernames, which a later migration replaces.

    On SQLite it told Émile from émile. On PostgreSQL it does not, and would refuse such a site's rows.
    """
    with connection.cursor() as cursor:
        cursor.execute("DROP INDEX IF EXISTS one_account_a_name")


def _load_tables(backup: Reader, schema: Schema, meter: ProgressMeter) -> None:
    with meter("row", backup.manifest.rows) as progress:
        for name, table in schema.tables.items():
            entry = backup.manifest.tables[name]
            with _naming_the_cause(f"a row of {name}"), backup.table(name) as lines:
                table.load(entry.columns, lines, progress)
            if (loaded := table.rows.count()) != entry.rows:
                raise damaged(f"{name} has {loaded:,} rows, and should have {entry.rows:,}")
            table.continue_after(entry.last_id)
            table.analyse()
    with _naming_the_cause("a reference between rows"):
        connection.check_constraints()


@contextmanager
def _naming_the_cause(what: str) -> Iterator[None]:
    try:
        yield
    except (DataError, IntegrityError, ProgrammingError) as error:
        cause = " ".join(str(error).split())
        raise Refused(
            f"Nothing was restored: the database refuses {what}: {cause}", code="refused_row"
        ) from error
    except (ValueError, LookupError, TypeError, ValidationError) as error:
        raise damaged(f"{what} cannot be read ({error})") from error


def _place_files(backup: Reader, undo: ExitStack, meter: ProgressMeter) -> None:
    """Write the backup's uploads and secret key to disk.

    This comes before the commit, so that a restore killed at any moment leaves no row without its file.
    """
    with meter("upload", len(backup.manifest.uploads)) as progress:
        for name in backup.manifest.uploads:
            with backup.upload(name) as content:
                _place_upload(name, content, undo)
            progress(1)
    if key := backup.manifest.secret_key:
        path = secret_key.file()
        if path.exists():
            undo.callback(_write, path, BytesIO(path.read_bytes()))
        else:
            undo.callback(path.unlink, missing_ok=True)
        _write(path, BytesIO(key.encode()))


def _place_upload(name: str, content: IO[bytes], undo: ExitStack) -> None:
    try:
        path = Path(settings.MEDIA_ROOT, validate_file_name(name, allow_relative_path=True))
    except SuspiciousFileOperation as error:
        raise damaged(f"the upload “{name}” is outside the uploads folder") from error
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _write(path, content)
        undo.callback(path.unlink, missing_ok=True)
        return
    # A site that moves to another database keeps its home, and so has its uploads already.
    with path.open("rb") as present:
        if _digest(present) != _digest(content):
            raise Conflict(f"{path} is not the backup's upload of that name. Move it away.", code="not_empty")


def _digest(file: IO[bytes]) -> bytes:
    return hashlib.file_digest(file, "sha256").digest()  # type: ignore[arg-type]


def _write(path: Path, content: IO[bytes]) -> None:
    with archive.whole_or_absent(path) as file:
        shutil.copyfileobj(content, file)


def _key_warnings(manifest: Manifest) -> Iterator[str]:
    key = secret_key.from_environment() or manifest.secret_key or str(settings.SECRET_KEY)
    if secret_key.check_of(key) != manifest.secret_key_check:
        remedy = "unset SECRET_KEY" if manifest.secret_key else "set SECRET_KEY to the old site's"
        yield (
            "The secret key is not the old site's, so everybody will have to log in again, and password "
            f"reset links already sent will not work. To avoid that, {remedy} before you start the site."
        )
