"""Takes each request whole, gives it to Django on the pool, and sends the reply once the thread is free."""

from typing import Any, cast
from urllib.parse import quote_from_bytes
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from common.front import handover, pool

_ASCII = bytes(range(128))


class Front:
    """An ASGI application that serves a WSGI one."""

    def __init__(self, site: WSGIApplication) -> None:
        bridge = WSGIMiddleware(cast(Any, site))
        bridge.executor = pool.executor
        self._site = cast(ASGIApp, bridge)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._site(scope, receive, send)
        scope["query_string"] = quote_from_bytes(scope["query_string"], safe=_ASCII).encode()
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._site(scope, receive, keep)
        start, *parts = messages
        if handover.was_handed_over(scope, start):
            return await handover.run_successor(scope, start, receive, send)
        await send(start)
        return await send({"type": "http.response.body", "body": b"".join(part["body"] for part in parts)})
