"""The key that signs sessions and password reset links, which must be the same for those to go on working."""

import os
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac


def file() -> Path:
    return Path(settings.HOME, "secret_key")


def from_environment() -> str | None:
    return os.environ.get("SECRET_KEY") or None


def check_of(key: str) -> str:
    """Enough to tell whether another key is the same."""
    return salted_hmac("backup", "", secret=key, algorithm="sha256").hexdigest()[:16]
