"""Lets a view hand its connection to a coroutine on the event loop, where waiting holds no thread."""

import asyncio
import signal
import threading
from functools import cache
from types import FrameType

from django.http import HttpRequest, StreamingHttpResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from common.front.connections import most_streams

_SUCCESSOR = "ringside.successor"
_running: set[asyncio.Timeout] = set()


def can_hand_over(request: HttpRequest) -> bool:
    """Return whether the request came through the front, and the process has a connection to spare.

    Under `ringside.wsgi` there is no event loop.
    """
    return "asgi.scope" in request.META and len(_running) < most_streams()


def hand_over(request: HttpRequest, successor: ASGIApp) -> StreamingHttpResponse:
    """Return the response by which a view leaves the reply to an ASGI application.

    The response passes out through the middleware as any other does, and the thread is freed. Then the
    successor runs, and its reply gains the headers and cookies that it does not set itself.
    """
    request.META["asgi.scope"][_SUCCESSOR] = successor
    return StreamingHttpResponse(())


def was_handed_over(scope: Scope, start: Message) -> bool:
    """Return whether a view named a successor, and no middleware then put an error in its place."""
    return _SUCCESSOR in scope and start["status"] == 200


async def run_successor(scope: Scope, start: Message, receive: Receive, send: Send) -> None:
    """Let the successor reply, adding the headers of the message with which Django started its own reply."""

    unfinished = False

    async def send_with_headers(message: Message) -> None:
        nonlocal unfinished
        unfinished = message["type"] == "http.response.start" or message.get("more_body", False)
        if message["type"] == "http.response.start":
            own = list(message.get("headers", []))
            names = {name for name, _value in own} - {b"set-cookie"}
            message = {
                **message,
                "headers": own + [each for each in start["headers"] if each[0] not in names],
            }
        await send(message)

    if threading.current_thread() is threading.main_thread():
        _end_successors_on_stop()
    try:
        async with asyncio.timeout(None) as lifetime:
            _running.add(lifetime)
            await scope.pop(_SUCCESSOR)(scope, receive, send_with_headers)
    except TimeoutError:
        if not lifetime.expired():
            raise
        if unfinished:
            await send({"type": "http.response.body", "body": b""})
    finally:
        _running.remove(lifetime)


@cache
def _end_successors_on_stop() -> None:
    """End every successor when the server is told to stop, since it waits for replies that never finish."""
    loop = asyncio.get_running_loop()
    servers_own = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def end_successors() -> None:
        for lifetime in _running:
            if not lifetime.expired():
                lifetime.reschedule(0)

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(end_successors)
        if callable(handler := servers_own[signal.Signals(number)]):
            handler(number, frame)

    for number, handler in servers_own.items():
        if callable(handler):
            signal.signal(number, stop)
