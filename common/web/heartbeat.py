"""Lets workers know that a web process is up, on a site where they are separate processes."""

import threading
import time

from django.conf import settings
from django.core.cache import cache

_KEY = "web-is-up"
_LASTS_SECONDS = 3


def start() -> None:
    """Begin telling the workers, every second, that this web process is up."""
    if settings.SHARES_CACHE:
        threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def beat() -> None:
    cache.set(_KEY, True, _LASTS_SECONDS)


def web_is_up() -> bool:
    """Return whether a web process has been heard from. With no shared cache, assume that one is up."""
    return not settings.SHARES_CACHE or cache.has_key(_KEY)


def _keep_beating() -> None:
    while True:
        beat()
        time.sleep(1)
