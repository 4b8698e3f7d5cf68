"""Reads, stores and deletes uploaded files.

They are kept under random names, so a name says nothing and cannot be guessed.
"""

import secrets
from contextlib import AbstractContextManager
from functools import partial

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db import transaction

from common.errors import Refused
from registry.uploads.decoding import decoded_ahead
from registry.uploads.protocol import MAX_BYTES, Job


def read_upload(upload: File[bytes]) -> bytes:
    """Return the bytes of a photo or document, or refuse it if it is too large."""
    if upload.size > MAX_BYTES:
        message = f"That file is larger than {MAX_BYTES // 2**20} MB. Send a smaller copy."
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
    """Store the data under a random name in the folder, and return that name."""
    return default_storage.save(f"{folder}/{secrets.token_hex(16)}{suffix}", ContentFile(data))


def discard(name: str | None) -> None:
    """Delete a stored file, once nothing can roll back to needing it."""
    if name:
        transaction.on_commit(partial(default_storage.delete, name))
