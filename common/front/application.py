"""Takes each request whole, gives it to Django on the pool, and sends the reply once the thread is free."""

import asyncio
from contextlib import closing, nullcontext
from io import BytesIO
from typing import IO, Any, cast
from urllib.parse import quote_from_bytes
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication, WSGIEnvironment

from a2wsgi.wsgi import build_environ
from django.conf import settings
from granian.utils.proxies import wrap_asgi_with_proxy_headers
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from common.errors import Refused
from common.front import bodies, handover, pool, postponing, probe
from common.front.limits import BodyLimit
from common.front.replies import Reply, Sender
from common.web.middleware import REFUSED_BODY
from common.web.rate_limits import network_of

_ASCII = bytes(range(128))


class Front:
    """An ASGI application that serves Django's WSGI one. No thread ever waits for a client."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site, self.room, self.sender = site, bodies.Room(), Sender()
        self._upload_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Anyone can send X-Forwarded-For and X-Forwarded-Proto, so only a listed proxy's are believed.
        self._answer_client: ASGIApp = wrap_asgi_with_proxy_headers(self._answer, settings.TRUSTED_PROXIES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        if scope["path"] == probe.PATH:
            await probe.answer(scope, receive, send)
        else:
            await self._answer_client(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            reply = await self._reply_to(scope, receive)
        except ClientDisconnect:
            await _answer_cut_off(send)
        except Refused as refusal:
            await self._refuse(refusal, scope, receive, send)
        else:
            with closing(reply):
                if handover.was_handed_over(scope, reply.start):
                    await handover.run_successor(scope, reply.start, receive, send)
                else:
                    await self.sender.send(reply, send)

    async def _reply_to(self, scope: Scope, receive: Receive) -> Reply:
        headers, (address, _port) = Headers(scope=scope), scope.get("client") or ("", 0)
        length = int(headers.get("content-length", 0))
        with closing(bodies.Body(self.room, network_of(address))) as body:
            if length or "transfer-encoding" in headers or not scope["http_version"].startswith("1"):
                limit = BodyLimit(scope["method"], scope["path"].removeprefix(scope.get("root_path", "")))
                limit.check(length)
                await body.read(receive, limit)
            while True:
                reply = await self._run(_environ(scope, body.file, body.size), receive)
                if not await postponing.wait_if_postponed(scope):
                    return reply

    async def _refuse(self, refusal: Refused, scope: Scope, receive: Receive, send: Send) -> None:
        """Have Django show why the body was refused, and close the connection."""
        environ = _environ(scope, BytesIO(), 0) | {REFUSED_BODY: refusal}
        with closing(await pool.on_pool(Reply, self._site, environ)) as reply:
            content = b"".join(reply.parts())
        headers = [each for each in reply.start["headers"] if each[0] != b"content-length"]
        headers += [(b"connection", b"close"), (b"content-length", b"%d" % len(content))]
        await send({**reply.start, "headers": headers})
        # Granian stops reading once the reply is whole, so its last byte waits.
        await send({"type": "http.response.body", "body": content[:-1], "more_body": True})
        if not isinstance(refusal, bodies.TooSlow):
            await bodies.discard(receive)
        await send({"type": "http.response.body", "body": content[-1:]})

    async def _run(self, environ: WSGIEnvironment, receive: Receive) -> Reply:
        """Run Django on a thread. Costly work is dropped if its client leaves while it is in the queue."""
        executor = pool.executor_for(environ)
        if executor is pool.executor:
            return await asyncio.wrap_future(executor.submit(Reply, self._site, environ))
        leaving: asyncio.Future[Any] = asyncio.create_task(_until_disconnect(receive))
        try:
            async with self._upload_turn(environ) if executor is pool.uploads else nullcontext():
                if leaving.done():
                    raise ClientDisconnect
                job = executor.submit(Reply, self._site, environ)
                reply = asyncio.wrap_future(job)
                await asyncio.wait([reply, leaving], return_when=asyncio.FIRST_COMPLETED)
                if job.cancel():
                    raise ClientDisconnect
                return await reply
        finally:
            leaving.cancel()

    def _upload_turn(self, environ: WSGIEnvironment) -> asyncio.Lock:
        """Return the lock by which one address's uploads take turns, and so leave a thread for others'."""
        return self._upload_turns.setdefault(network_of(environ.get("REMOTE_ADDR")), asyncio.Lock())


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _answer_cut_off(send: Send) -> None:
    """End a request whose client broke off. Usually nobody is there to read this."""
    await send({"type": "http.response.start", "status": 400, "headers": [(b"connection", b"close")]})
    await send({"type": "http.response.body", "body": b""})


def _environ(scope: Scope, body: IO[bytes], size: int) -> WSGIEnvironment:
    # Some clients leave other alphabets in a query unescaped, and a2wsgi takes only ASCII.
    scope["query_string"] = quote_from_bytes(scope["query_string"], safe=_ASCII).encode()
    # WSGI would take X_Name for X-Name, which a proxy may have vouched for.
    scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    body.seek(0)
    return {**build_environ(cast(Any, scope), cast(Any, body)), "CONTENT_LENGTH": str(size)}
