"""How workers know that a web process is up, on a site where they are not the same process."""

import threading
import time

from django.conf import settings
from django.core.cache import cache

_KEY = "web-is-up"
_LASTS_SECONDS = 3


def start() -> None:
    if settings.SHARES_CACHE:
        threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def beat() -> None:
    cache.set(_KEY, True, _LASTS_SECONDS)


def web_is_up() -> bool:
    """Assumed, if the processes have no cache in common."""
    return not settings.SHARES_CACHE or cache.has_key(_KEY)


def _keep_beating() -> None:
    while True:
        beat()
        time.sleep(1)
