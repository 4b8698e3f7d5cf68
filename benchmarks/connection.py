"""A very small HTTP client, since the simulated visitors share the cores with the site that they measure."""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple

CSRF_TOKEN = "b" * 32


class BadReply(Exception):
    """The site did not answer as it should."""


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Connection:
    """One lasting connection to a site on loopback. It opens with its first request."""

    def __init__(self, port: int, session: str = "") -> None:
        self.port, self._writer = port, None
        self._headers = f"Host: 127.0.0.1:{port}\r\n"
        if session:
            self._headers += f"Cookie: sessionid={session}; csrftoken={CSRF_TOKEN}\r\n"

    async def get(self, path: str, *, htmx: bool = False) -> Reply:
        return await self._whole(await self._ask("GET", path, "HX-Request: true\r\n" * htmx))

    async def post(self, path: str, form: str, *, htmx: bool = False) -> Reply:
        headers = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}\r\n"
        headers += f"HX-Request: true\r\nX-CSRFToken: {CSRF_TOKEN}\r\n" * htmx
        return await self._whole(await self._ask("POST", path, headers, form))

    async def events(self, path: str) -> AsyncIterator[tuple[str, bytes]]:
        """Open a stream, and yield the name and the data of each event until it ends."""
        reply = await self._ask("GET", path, "Accept: text/event-stream\r\n")
        if reply.status != 200:
            raise BadReply(f"A stream was answered {reply.status}.")
        rest = b""
        async for part in self._parts(reply):
            *events, rest = (rest + part).split(b"\n\n")
            for event in events:
                yield read_event(event)

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    async def _ask(self, method: str, path: str, headers: str, body: str = "") -> Reply:
        """Send a request, and return the reply without its body."""
        if self._writer is None:
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        self._writer.write(f"{method} {path} HTTP/1.1\r\n{self._headers}{headers}\r\n{body}".encode())
        first, *lines = (await self._reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
        return Reply(int(first.split()[1]), dict(line.partition(": ")[::2] for line in lines), b"")

    async def _whole(self, reply: Reply) -> Reply:
        return reply._replace(body=b"".join([part async for part in self._parts(reply)]))

    async def _parts(self, reply: Reply) -> AsyncIterator[bytes]:
        if reply.headers.get("transfer-encoding") != "chunked":
            yield await self._reader.readexactly(int(reply.headers.get("content-length", 0)))
            return
        size = None
        while size != 0:
            size = int(await self._reader.readuntil(b"\r\n"), 16)
            yield (await self._reader.readexactly(size + 2))[:-2]


def read_event(event: bytes) -> tuple[str, bytes]:
    """Return the name and the data of one server-sent event."""
    fields, _, data = event.partition(b"data: ")
    return fields.partition(b"event: ")[2].partition(b"\n")[0].decode(), data.replace(b"\ndata: ", b"\n")
