"""Lets the sweep know whether players can get through to the site, so that clocks run only while they can."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache

_UP, _STUCK = "web-is-up", "web-is-stuck"
_UP_SECONDS = 3
# Longer than a failing probe and the pause after it, so that it does not lapse between two of them.
_STUCK_SECONDS = 5

logger = logging.getLogger(__name__)
_beats_here = threading.Event()


def start(gets_through: Callable[[], bool | None] = lambda: True) -> None:
    """Begin telling the sweep, every second, whether a request can get through to this web process.

    While the check gives None, nothing is told. A second call does nothing.
    """
    if _beats_here.is_set():
        return
    _beats_here.set()
    threading.Thread(target=_keep_beating, args=[gets_through], name="heartbeat", daemon=True).start()


def beat() -> None:
    cache.set(_UP, True, _UP_SECONDS)


def report_stuck() -> None:
    cache.set(_STUCK, True, _STUCK_SECONDS)


def web_is_up() -> bool:
    """Return whether some web process is answering, and none is taking requests that it cannot answer.

    A process that has no way to hear a heartbeat assumes so.
    """
    if not (settings.SHARES_CACHE or _beats_here.is_set()):
        return True
    return cache.get_many([_UP, _STUCK]).keys() == {_UP}


def _keep_beating(gets_through: Callable[[], bool | None]) -> None:
    has_answered = was_answering = False
    while True:
        if answering := gets_through():
            beat()
            has_answered = True
        elif answering is False and has_answered:  # A process that is still loading is not stuck.
            report_stuck()
            if was_answering:
                logger.warning("Requests are not getting through, so clocks stand still until they do.")
        was_answering = bool(answering)
        time.sleep(1)
