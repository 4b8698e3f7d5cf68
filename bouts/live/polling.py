"""Middleware that cheaply answers the polls of pages whose bout has not changed.

It reads the versions of all polled bouts at once. On a busy site that is ten queries a second, in place of
one for every poll.
"""

import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from bouts.models import Bout

# This is less than a page waits after acting (poller.html), so that a player always sees their own choice.
FRESH_SECONDS = 0.1
FORGOTTEN_AFTER_SECONDS = 5


class VersionCache:
    """The latest version of each polled bout. Threads share it with no lock: at worst, two read at once."""

    def __init__(self) -> None:
        self._polled_at: dict[int, float] = {}
        self._read: tuple[float, dict[int, int]] = (-FRESH_SECONDS, {})

    def was_recently_at(self, bout_id: int, version: str) -> bool:
        """Return whether the bout was at this version a moment ago, or False if that is not known."""
        now = self._polled_at[bout_id] = time.monotonic()
        read_at, versions = self._read
        if now - read_at >= FRESH_SECONDS:
            versions = dict(Bout.objects.filter(pk__in=self._still_polled(now)).values_list("pk", "version"))
            self._read = now, versions
        return bout_id in versions and str(versions[bout_id]) == version

    def _still_polled(self, now: float) -> list[int]:
        polled = self._polled_at.copy().items()
        self._polled_at = {pk: at for pk, at in polled if now - at < FORGOTTEN_AFTER_SECONDS}
        return list(self._polled_at.copy())


_POLL = re.compile(r"/bouts/([0-9]{1,18})/poll/")


def quiet_polls(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that answers 204 to a poll whose page is already up to date.

    Most requests to a busy site are these, and the rest of the middleware would double their cost.
    """
    versions = VersionCache()

    def answer(request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info) if request.method == "GET" else None
        if poll and versions.was_recently_at(int(poll[1]), request.GET.get("version", "")):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return answer
