"""Keeps a web process's open streams up to date, on its event loop."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation
from redis import RedisError
from redis.asyncio import Redis

from common.errors import Refused
from common.front.pool import on_pool
from common.push import checks
from common.push.feeds import Feed, Position, Right, Update
from common.push.publishing import REDIS_CHANNEL, announced_here, topic

TICK_SECONDS = 1.0
RIGHTS_CHECK_SECONDS = 5
# A client that is this many messages behind is cut off, and catches up in one when it comes back.
MOST_UNSENT = 32
# Announcements are remembered for this long, for the streams that were being opened as they came.
_REMEMBERED_SECONDS = 10
_RECONNECT_SECONDS = 1

logger = logging.getLogger(__name__)


class Stream:
    """One open connection: where it is in each of its feeds, and the messages that it has yet to send."""

    def __init__(self, positions: Mapping[Feed, Position], right: Right | None, language: str) -> None:
        self.positions, self.right, self.language = dict(positions), right, language
        self._unsent: list[bytes] = []
        self._stirred = asyncio.Event()
        self._doubts = 0
        self._is_ending = False

    async def next_message(self) -> bytes:
        """Wait for a message that may be sent, and return it, or nothing if the stream has ended."""
        while self._doubts if self._unsent else not self._is_ending:
            self._stirred.clear()
            await self._stirred.wait()
        return self._unsent.pop(0) if self._unsent else b""

    def add(self, message: bytes) -> None:
        if len(self._unsent) >= MOST_UNSENT:
            self.cut_off()
        if message and not self._is_ending:
            self._unsent.append(message)
        self._stirred.set()

    def send(self, feed: Feed, update: Update) -> None:
        self.add(update.message)
        self.positions[feed] = update.position
        self._is_ending |= update.is_last

    def cut_off(self) -> None:
        """End the stream, without the messages that it has yet to send."""
        self._unsent.clear()
        self._is_ending = True
        self._stirred.set()

    def hold(self) -> None:
        """Keep messages back until `release`, while the stream's right is in doubt."""
        self._doubts += 1

    def release(self) -> None:
        self._doubts -= 1
        self._stirred.set()


class Hub:
    """Hears announcements, draws each change once for all who share a feed, and checks for what it missed."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._feeds: dict[str, dict[Feed, set[Stream]]] = {}
        self._accounts: dict[str, set[Stream]] = {}
        # The feeds that are being drawn, and whether each has changed again meanwhile.
        self._drawing: dict[Feed, bool] = {}
        self._heard_at: dict[str, float] = {}
        self._started_at = time.monotonic()
        # Feeds that can wait take turns on one thread, which leaves the others to players and requests.
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._start(self._check_for_ever())
        if settings.PUSH_REDIS_URL:
            self._start(self._listen_to_redis())
        announced_here.connect(self._hear_from_thread)

    @contextmanager
    def following(self, stream: Stream, read_at: float) -> Iterator[None]:
        """Keep a stream up to date inside the block. `read_at` is when its positions were read."""
        account = stream.right and topic("account", stream.right.user_id)
        if account:
            self._accounts.setdefault(account, set()).add(stream)
            if account in self._heard_at:
                self._doubt([stream])
        for feed in stream.positions:
            self._feeds.setdefault(feed.topic, {}).setdefault(feed, set()).add(stream)
            if self._heard_at.get(feed.topic, self._started_at) >= read_at:
                self._redraw(feed)
        try:
            yield
        finally:
            if account:
                _remove(self._accounts, account, stream)
            for feed in stream.positions:
                _remove(self._feeds[feed.topic], feed, stream)
                if not self._feeds[feed.topic]:
                    del self._feeds[feed.topic]

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _streams_of(self, feed: Feed) -> set[Stream]:
        return self._feeds.get(feed.topic, {}).get(feed, set())

    def _hear(self, topics: Iterable[str]) -> None:
        for name in topics:
            self._heard_at[name] = time.monotonic()
            self._doubt(self._accounts.get(name, ()))
            for feed in self._feeds.get(name, ()):
                self._redraw(feed)

    def _hear_from_thread(self, topics: list[str], **kwargs: Any) -> None:
        with suppress(RuntimeError):  # The loop has closed, as the process stops.
            self._loop.call_soon_threadsafe(self._hear, topics)

    async def _listen_to_redis(self) -> None:
        while True:
            redis = Redis.from_url(
                settings.PUSH_REDIS_URL, socket_connect_timeout=1, socket_timeout=None, socket_keepalive=True
            )
            try:
                async with redis, redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(REDIS_CHANNEL)
                    async for heard in subscription.listen():
                        self._hear(heard["data"].decode().split())
            except RedisError as error:
                logger.info("Redis cannot be heard, so streams go by the database alone: %s", error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _redraw(self, feed: Feed) -> None:
        if feed not in self._drawing:
            self._start(self._draw_until_current(feed))
        self._drawing[feed] = True

    async def _draw_until_current(self, feed: Feed) -> None:
        try:
            while self._drawing[feed]:
                self._drawing[feed] = False
                if await self._draw(feed):
                    await asyncio.sleep(feed.pause_seconds)
        except Exception as error:
            if not isinstance(error, Refused):
                logger.exception("The streams of %s were ended, since it could not be drawn", feed.topic)
            for stream in self._streams_of(feed):
                stream.cut_off()
        finally:
            del self._drawing[feed]

    async def _draw(self, feed: Feed) -> bool:
        """Bring the feed's streams up to date, and return whether there was anything to send."""
        has_sent = False
        audiences: dict[tuple[Position, str], list[Stream]] = defaultdict(list)
        for stream in self._streams_of(feed):
            audiences[stream.positions[feed], stream.language].append(stream)
        for (position, language), streams in audiences.items():
            async with self._turn if feed.pause_seconds else nullcontext():
                update = await on_pool(_draw_in, language, feed, position)
            if update:
                has_sent |= bool(update.message)
                for stream in streams:
                    stream.send(feed, update)
        return has_sent

    def _doubt(self, streams: Iterable[Stream]) -> None:
        """Hold these streams' messages back at once, and then end those whose right has gone."""
        if doubted := [stream for stream in streams if stream.right]:
            for stream in doubted:
                stream.hold()
            self._start(self._settle_doubts(doubted))

    async def _settle_doubts(self, streams: list[Stream]) -> None:
        held: set[Right] = set()
        try:
            held = await on_pool(checks.rights_held, {stream.right for stream in streams if stream.right})
        finally:
            for stream in streams:
                if stream.right not in held:
                    stream.cut_off()
                stream.release()

    async def _check_for_ever(self) -> None:
        for tick in count(1):
            await asyncio.sleep(TICK_SECONDS)
            long_ago = time.monotonic() - _REMEMBERED_SECONDS
            self._heard_at = {name: at for name, at in self._heard_at.items() if at > long_ago}
            try:
                await self._check_versions(tick)
                if tick % RIGHTS_CHECK_SECONDS == 0:
                    await self._check_rights()
            except DatabaseError as error:
                logger.warning("Streams could not be checked against the database: %s", error)
            except Exception:
                logger.exception("Streams could not be checked")

    async def _check_versions(self, tick: int) -> None:
        """Draw the changes that were never announced, such as a command's, or any while Redis is down."""
        due = {
            feed: {stream.positions[feed].version for stream in streams}
            for feeds in self._feeds.values()
            for feed, streams in feeds.items()
            if tick % feed.check_seconds == 0 and feed not in self._drawing
        }
        if not due:
            return
        doubted: set[Stream] = set()
        for feed, version in (await on_pool(checks.versions_of, due)).items():
            if due[feed] != {version} and feed not in self._drawing:
                behind = [each for each in self._streams_of(feed) if each.positions[feed].version != version]
                if behind:
                    doubted.update(behind)
                    self._redraw(feed)
        # If these announcements were lost, then so may one have been that ended a right.
        self._doubt(doubted)

    async def _check_rights(self) -> None:
        streams = [stream for streams in self._accounts.values() for stream in streams]
        if rights := {stream.right for stream in streams if stream.right}:
            held = await on_pool(checks.rights_held, rights)
            for stream in streams:
                if stream.right not in held:
                    stream.cut_off()


def _draw_in(language: str, feed: Feed, position: Position) -> Update | None:
    with translation.override(language):
        return feed.draw(position)


def _remove(groups: dict[Any, set[Stream]], key: object, stream: Stream) -> None:
    groups[key].remove(stream)
    if not groups[key]:
        del groups[key]


_hubs: dict[asyncio.AbstractEventLoop, Hub] = {}


def current_hub() -> Hub:
    """Return the hub of the running event loop, starting it with the first stream."""
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs.clear()  # A process has one loop at a time.
        _hubs[loop] = Hub()
    return _hubs[loop]
