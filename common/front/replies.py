"""Takes a reply whole from Django, and sends it from the event loop at the pace that the client reads."""

import asyncio
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from starlette.types import Message, Send

from common.front.limits import MEGABYTE

PART_BYTES = 64 * 1024
PATIENCE_SECONDS = 60
UNREAD_BYTES = 100 * MEGABYTE


class Reply:
    """What a WSGI application answered: its content, or else an open file to send."""

    def __init__(self, site: WSGIApplication, environ: WSGIEnvironment) -> None:
        """Run the application to its end, on this thread."""
        self.start: Message = {}
        self.file: IO[bytes] | None = None
        parts = site(environ | {"wsgi.file_wrapper": self._keep_file}, self._start_response)
        try:
            self.content = b"".join(parts)
        finally:
            if hasattr(parts, "close"):
                parts.close()

    def parts(self) -> Iterator[bytes]:
        for offset in range(0, len(self.content), PART_BYTES):
            yield self.content[offset : offset + PART_BYTES]
        while self.file and (part := self.file.read(PART_BYTES)):
            yield part

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _start_response(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        self.start = {
            "type": "http.response.start",
            "status": int(status[:3]),
            # Django starts each cookie with a space.
            "headers": [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers],
        }

    def _keep_file(self, file: IO[bytes], block_size: int) -> Iterable[bytes]:
        """Keep a large file on disk open for the loop to read, since Django closes its own on this thread."""
        try:
            descriptor = file.fileno()
        except (AttributeError, OSError):
            return FileWrapper(file, PART_BYTES)
        if os.fstat(descriptor).st_size <= PART_BYTES:
            return FileWrapper(file, PART_BYTES)
        position = file.tell()
        self.file = os.fdopen(os.dup(descriptor), "rb", buffering=0)
        file.close()
        self.file.seek(position)
        return ()


class Sender:
    """Sends replies, and gives up on clients that do not read theirs."""

    def __init__(self) -> None:
        # The bytes that each waiting reply has in memory, with the one that has waited longest first.
        self.waiting: dict[asyncio.Timeout, int] = {}

    async def send(self, reply: Reply, send: Send) -> None:
        await send(reply.start)
        if not reply.file and len(reply.content) <= PART_BYTES:
            await send({"type": "http.response.body", "body": reply.content})
            return
        self._make_room(len(reply.content))
        with suppress(TimeoutError):
            for part in reply.parts():
                async with asyncio.timeout(PATIENCE_SECONDS) as patience:
                    self.waiting[patience] = len(reply.content)
                    try:
                        await send({"type": "http.response.body", "body": part, "more_body": True})
                    finally:
                        gave_way = self.waiting.pop(patience, None) is None
                # A part that was sent just as its time was cut short raises nothing.
                if gave_way:
                    return
            await send({"type": "http.response.body", "body": b""})

    def _make_room(self, size: int) -> None:
        excess = sum(self.waiting.values()) + size - UNREAD_BYTES
        for patience, held in list(self.waiting.items()):
            if excess <= 0:
                return
            if held and not patience.expired():
                patience.reschedule(0)
                excess -= self.waiting.pop(patience)
