"""Uploads are kept under random names, so a name says nothing and cannot be guessed."""

import secrets
from functools import partial

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction


def store(folder: str, data: bytes, suffix: str) -> str:
    return default_storage.save(f"{folder}/{secrets.token_hex(16)}{suffix}", ContentFile(data))


def discard(name: str | None) -> None:
    """Delete a stored file, once nothing can roll back to needing it."""
    if name:
        transaction.on_commit(partial(default_storage.delete, name))
