"""Lets a request wait for something on the event loop, and then be run again from the start."""

import asyncio
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from starlette.types import Scope

from common.front.pool import on_pool

_CONDITION, _GIVE_UP_AT = "ringside.postponed_until", "ringside.give_up_at"
_LONGEST_PAUSE_SECONDS = 1


def can_postpone(request: HttpRequest) -> bool:
    """Return whether the request came through the front. Under `ringside.wsgi` there is no event loop."""
    return "asgi.scope" in request.META


def postpone(request: HttpRequest, until: Callable[[], bool], seconds: float) -> HttpResponse | None:
    """Return the response by which a request asks to be run again once a quick check passes.

    It is run again after so many seconds in any case. Return None if it has waited that long already.
    """
    scope = request.META["asgi.scope"]
    if time.monotonic() >= scope.setdefault(_GIVE_UP_AT, time.monotonic() + seconds):
        return None
    scope[_CONDITION] = until
    return HttpResponse()


async def wait_if_postponed(scope: Scope) -> bool:
    """Wait for as long as the request asked, and return whether it is to be run again."""
    until = scope.pop(_CONDITION, None)
    if until is None:
        return False
    pause = 0.05
    while time.monotonic() < scope[_GIVE_UP_AT]:
        await asyncio.sleep(pause)
        if await on_pool(until):
            break
        pause = min(1.5 * pause, _LONGEST_PAUSE_SECONDS)
    return True
