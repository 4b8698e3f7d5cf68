"""Finds the key that signs sessions and password reset links, which a restored site needs too."""

import os
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac


def file() -> Path:
    return Path(settings.HOME, "secret_key")


def from_environment() -> str | None:
    return os.environ.get("SECRET_KEY") or None


def check_of(key: str) -> str:
    """Return a short digest of a key, which tells whether another is the same without revealing it."""
    return salted_hmac("backup", "", secret=key, algorithm="sha256").hexdigest()[:16]
