"""Lets a view hand its connection to a coroutine on the event loop, where waiting holds no thread."""

from django.http import HttpRequest, StreamingHttpResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from common.front.connections import most_streams

_SUCCESSOR = "ringside.successor"
_running: set[object] = set()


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

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = list(message.get("headers", []))
            names = {name for name, _value in own} - {b"set-cookie"}
            message = {
                **message,
                "headers": own + [each for each in start["headers"] if each[0] not in names],
            }
        await send(message)

    _running.add(this := object())
    try:
        await scope.pop(_SUCCESSOR)(scope, receive, send_with_headers)
    finally:
        _running.remove(this)
