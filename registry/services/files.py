"""Uploads are kept under random names, so a name says nothing and cannot be guessed."""

import secrets
from functools import partial

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db import transaction

from common.errors import Refused
from registry.faces.photos import MAX_BYTES


def read_upload(upload: File[bytes]) -> bytes:
    """The bytes of a photo or document, unless it is too large to be worth reading."""
    if upload.size > MAX_BYTES:
        message = f"That file is larger than {MAX_BYTES // 2**20} MB. Send a smaller copy."
        raise Refused.about("file", message, "file_too_large")
    upload.seek(0)
    return bytes(upload.read())


def store(folder: str, data: bytes, suffix: str) -> str:
    return default_storage.save(f"{folder}/{secrets.token_hex(16)}{suffix}", ContentFile(data))


def discard(name: str | None) -> None:
    """Delete a stored file, once nothing can roll back to needing it."""
    if name:
        transaction.on_commit(partial(default_storage.delete, name))
