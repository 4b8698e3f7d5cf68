"""Holds one stream's connection open on the event loop, with no thread and no database connection.

sse-starlette's own response uses four tasks and two task groups, which nearly doubles a stream's memory.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from starlette.types import Receive, Scope, Send

from common.push.feeds import Feed, Position, Right
from common.push.hub import Stream, current_hub
from common.web.languages import active_language

HEADERS = {
    "content-type": "text/event-stream; charset=utf-8",
    "cache-control": "no-store",
    "x-accel-buffering": "no",  # Or nginx would hold messages back until it had a buffer full.
}
SEND_SECONDS = 30
_BATCHES = 25
_RAW_HEADERS = [(name.encode(), value.encode()) for name, value in HEADERS.items()]

# How many streams this process holds, by account id and by address.
held_by: Counter[int | str] = Counter()


@dataclass
class Start:
    """The messages with which a stream begins, and where they leave its viewer."""

    positions: dict[Feed, Position]
    read_at: float
    messages: bytes = b""
    is_last: bool = False
    language: str = field(default_factory=active_language)


@dataclass
class Connection:
    """The ASGI application that sends a stream's messages, until it ends or its client leaves."""

    start: Start
    right: Right | None
    address: str
    heartbeat: bytes
    heartbeat_seconds: float

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        stream = Stream(self.start.positions, self.right, self.start.language)
        stream.add(self.start.messages + self.heartbeat)
        self.start.messages = b""  # A whole table would otherwise be kept for as long as the stream.
        watcher = asyncio.create_task(self._watch(stream, receive))
        try:
            with self._counted(), current_hub().following(stream, self.start.read_at), suppress(TimeoutError):
                await send({"type": "http.response.start", "status": 200, "headers": _RAW_HEADERS})
                while await _send_next(stream, send):
                    pass
        finally:
            watcher.cancel()

    async def _watch(self, stream: Stream, receive: Receive) -> None:
        """Give the stream its heartbeats until the client leaves, and then end it."""
        self._beat_later(stream)
        try:
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            self._timer.cancel()
            stream.cut_off()

    def _beat_later(self, stream: Stream) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + self.heartbeat_seconds
        # Waking up costs more than sending, so heartbeats that are due at about the same time go together.
        self._timer = loop.call_at(due - due % (self.heartbeat_seconds / _BATCHES), self._beat, stream)

    def _beat(self, stream: Stream) -> None:
        stream.add(self.heartbeat)
        self._beat_later(stream)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        holders: list[int | str] = [self.address, self.right.user_id] if self.right else [self.address]
        held_by.update(holders)
        try:
            yield
        finally:
            for holder in holders:
                held_by[holder] -= 1
                if not held_by[holder]:
                    del held_by[holder]


async def _send_next(stream: Stream, send: Send) -> bool:
    """Wait for the stream's next message and send it, or end the reply. Return whether more may follow."""
    message = await stream.next_message()
    async with asyncio.timeout(SEND_SECONDS):
        await send({"type": "http.response.body", "body": message, "more_body": bool(message)})
    return bool(message)
