"""Reads, stores and deletes uploaded files.

They are kept under random names, so a name says nothing and cannot be guessed.
"""

import secrets
from contextlib import AbstractContextManager, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db import DatabaseError, transaction
from django.utils.translation import gettext as _

from common import disk
from common.errors import Refused
from registry.models import Evidence, ImportJob, Membership, Profile, SheetPhoto
from registry.uploads.decoding import decoded_ahead
from registry.uploads.protocol import MAX_BYTES, Job

_FILE_COLUMNS = (
    (ImportJob, "source"),
    (Profile, "photo"),
    (Evidence, "file"),
    (SheetPhoto, "file"),
    (Membership, "offered_photo"),
)
_stored_by_request: ContextVar[list[str] | None] = ContextVar("stored_by_request", default=None)


def read_upload(upload: File[bytes]) -> bytes:
    """Return the bytes of a photo or document, or refuse it if it is too large."""
    if upload.size > MAX_BYTES:
        message = _("That file is larger than %(most)s MB. Send a smaller copy.") % {
            "most": MAX_BYTES // 2**20
        }
        raise Refused.about("file", message, "file_too_large")
    upload.seek(0)
    return bytes(upload.read())


def is_pdf(data: bytes) -> bool:
    return data.startswith(b"%PDF-")


def decode_first(*, photo: File[bytes] | None, evidence: File[bytes] | None) -> AbstractContextManager[None]:
    """Decode uploads before a block that would otherwise decode them inside a transaction.

    The admin validates and saves a form in one transaction, and on SQLite every other write waits for it.
    """
    uploads = {Job.PHOTO: photo, Job.SCAN: evidence}
    read = {
        job: read_upload(upload) for job, upload in uploads.items() if upload and upload.size <= MAX_BYTES
    }
    return decoded_ahead((job, data) for job, data in read.items() if not is_pdf(data))


def store(folder: str, data: bytes, suffix: str) -> str:
    """Store the data, whole or not at all, under a random name in the folder, and return that name."""
    disk.require_room(settings.MEDIA_ROOT, len(data))
    name = f"{folder}/{secrets.token_hex(16)}{suffix}"
    try:
        name = default_storage.save(name, ContentFile(data))
    except OSError as error:
        default_storage.delete(name)
        if disk.is_disk_full(error):
            raise disk.DiskFull from error
        raise
    if (stored := _stored_by_request.get()) is not None:
        stored.append(name)
    return name


def note_stored_files(**kwargs: Any) -> None:
    """Start to note the files that this request stores. It receives `request_started`."""
    _stored_by_request.set([])


def delete_unclaimed_files(**kwargs: Any) -> None:
    """Delete the files that this request stored for rows that were then rolled back."""
    stored = _stored_by_request.get() or []
    _stored_by_request.set(None)
    # With no database to ask, the row may have been saved, so its file stays.
    with suppress(DatabaseError):
        for name in stored:
            if not any(
                model._base_manager.filter(**{field: name}).exists() for model, field in _FILE_COLUMNS
            ):
                default_storage.delete(name)


def discard(name: str | None) -> None:
    """Delete a stored file, once nothing can roll back to needing it."""
    if name:
        transaction.on_commit(partial(default_storage.delete, name))
