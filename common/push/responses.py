"""Answers a request for a stream: with what the viewer lacks, and then with each change as it comes.

Where a connection cannot be held, as under `ringside.wsgi`, the reply ends after the first part and says when
to ask again. So polling is the same protocol.
"""

import time
from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from sse_starlette import ServerSentEvent

from common.errors import TooMany
from common.front.handover import can_hand_over, hand_over
from common.push.connection import HEADERS, Connection, Start, held_by
from common.push.feeds import Feed, Position, Right, message
from common.web.rate_limits import network_of

# A proxy drops a connection that has been silent for a minute or so.
HEARTBEAT_SECONDS = 25
_RETRY_WHEN_FULL_SECONDS = 10
_ALIVE = ServerSentEvent(comment="alive", sep="\n").encode()
_RETRY = ServerSentEvent(retry=1000, sep="\n").encode()


def page_stream(
    request: HttpRequest,
    feeds: Mapping[Feed, Position],
    right: Right | None,
    *,
    poll_seconds: int,
    heartbeat_seconds: int = HEARTBEAT_SECONDS,
) -> HttpResponseBase:
    """Answer a page's script, `static/js/stream.js`. A hidden page polls, as does one over the limit."""
    start = _catch_up(feeds)
    if start.is_last or "hidden" in request.GET or not _can_hold(request) or _over_limit(request, right):
        return events_reply(start.messages + message(poll_seconds, name="poll"))
    # A script cannot see comments, so its heartbeat is an event, which says when the next is due.
    alive = message(heartbeat_seconds, name="alive")
    return hand_over(request, Connection(start, right, _address(request), alive, heartbeat_seconds))


def api_stream(request: HttpRequest, feed: Feed, position: Position, right: Right | None) -> HttpResponseBase:
    """Answer a program. If it has had the last message, a 204 stops its client from reconnecting."""
    if refusal := _over_limit(request, right):
        raise refusal
    start = _catch_up({feed: position})
    if start.is_last and not start.messages:
        return HttpResponse(status=204)
    if start.is_last or not _can_hold(request):
        return events_reply(start.messages + _RETRY)
    return hand_over(request, Connection(start, right, _address(request), _ALIVE, HEARTBEAT_SECONDS))


def events_reply(messages: bytes) -> HttpResponse:
    """Return a stream that ends after these messages."""
    return HttpResponse(messages, headers=HEADERS)


def whole_number(text: str | None) -> int | None:
    """Return the version or count that a client says it has, or None if that is missing or unreadable."""
    return int(text) if text and text.isdecimal() and len(text) <= 18 else None


def resumed_version(request: HttpRequest) -> int | None:
    """Return the version that the client has: the id of its last message, or else `?version=`."""
    return whole_number(request.headers.get("Last-Event-ID") or request.GET.get("version"))


def _catch_up(feeds: Mapping[Feed, Position]) -> Start:
    start = Start(dict(feeds), time.monotonic())
    for feed, position in feeds.items():
        if update := feed.draw(position):
            start.positions[feed] = update.position
            start.messages += update.message
            start.is_last |= update.is_last
    return start


def _can_hold(request: HttpRequest) -> bool:
    return can_hand_over(request) and request.method == "GET"


def _address(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR"))


def _over_limit(request: HttpRequest, right: Right | None) -> TooMany | None:
    by_account, by_address = settings.STREAM_LIMITS
    if right and held_by[right.user_id] >= by_account:
        detail = _("An account may have %(most)d streams open. Close one first.") % {"most": by_account}
    elif held_by[_address(request)] >= by_address:
        detail = _("One address may have %(most)d streams open. Close one first.") % {"most": by_address}
    else:
        return None
    return TooMany(detail, retry_after=_RETRY_WHEN_FULL_SECONDS, code="too_many_streams")
