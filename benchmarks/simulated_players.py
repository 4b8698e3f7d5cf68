"""Simulates players at their bouts' pages, who send what a browser would, at as little cost as can be."""

import asyncio
import html
import json
import math
import re
import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlencode

from benchmarks.connection import CSRF_TOKEN, BadReply, Connection, Reply

CHOICE_SECONDS = 5
_POLLER = re.compile(
    rb'hx-get="([^"]+)" hx-trigger="every (\d+)s, acted from:body delay:(\d+)ms queue:last'
    rb'(?:, load delay:(\d+)ms)?"'
)
_WAITING_POLLER = re.compile(rb'hx-get="([^"]+waiting[^"]*)"')
_STREAM = re.compile(rb'data-stream="([^"]+)"')
_VIEWER = re.compile(rb'data-viewer="(\d+)"')
_UNREAD = re.compile(rb"data-unread[^>]*>\s*(\d+)")
_PROMPT = re.compile(rb'data-prompt="([^"]+)"')
_GAS = re.compile(rb'data-gas="(\d+)"')
_CARD = re.compile(
    rb'name="(attack|defence)"\s+value="([^"]+)"[^>]*\sdata-cost="(\d+)"(?![^>]*\sdisabled\s*>)'
)

Exchange = tuple[str, bytes]
"""A bout's path and the id of a prompt that both of its players answer."""


@dataclass
class Traffic:
    """The players' times between `began` and `ended`, and their errors from the very start."""

    began: float
    ended: float
    patience: float = 10
    """The seconds for which a player waits for a reply, and at the end for a result."""
    milliseconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    chosen: dict[Exchange, list[float]] = field(default_factory=lambda: defaultdict(list))
    seen: dict[Exchange, list[float]] = field(default_factory=lambda: defaultdict(list))

    def record(self, kind: str, sent: float) -> None:
        if self.began <= sent < self.ended:
            self.milliseconds[kind].append((time.time() - sent) * 1000)

    def result_delays(self) -> list[float]:
        """Return the milliseconds from the sending of each second choice until both pages had its result."""
        return [
            ((max(self.seen[key]) if len(self.seen[key]) == 2 else math.inf) - max(sent)) * 1000
            for key, sent in self.chosen.items()
            if len(sent) == 2 and self.began <= max(sent) < self.ended
        ]


class Player(ABC):
    """One player, who follows a bout's page, chooses every few seconds and asks for a rematch at the end."""

    def __init__(self, port: int, traffic: Traffic, dice: Random, bout: int, session: str) -> None:
        self.port, self.session, self.traffic, self.dice = port, session, traffic, dice
        self.path, self.connection = f"/bouts/{bout}/", Connection(port, session)
        self.page, self.prompt, self.choose_at, self.page_id = b"", None, 0.0, ""
        self.awaited: Exchange | None = None

    @property
    def can_rematch(self) -> bool:
        """Return whether the page has a button to offer a rematch, or shows the opponent's offer of one."""
        return b'/rematch/"' in self.page or b"rematch-offer" in self.page

    async def play(self) -> None:
        await asyncio.sleep(self.dice.uniform(0, CHOICE_SECONDS))
        self.choose_at = time.time() + self.dice.uniform(0, CHOICE_SECONDS)
        try:
            await self.open()
            while time.time() < self.traffic.ended:
                await (self._ask_for_rematch() if self.can_rematch else self.take_next_step())
            give_up_at = self.traffic.ended + self.traffic.patience
            while self.awaited and len(self.traffic.chosen[self.awaited]) == 2 and time.time() < give_up_at:
                await self.wait_for_news()
        except (BadReply, OSError, EOFError) as error:
            self.traffic.errors[repr(error)] += 1
        finally:
            self.leave()

    @abstractmethod
    async def take_next_step(self) -> None:
        """Choose, or wait for news, whichever comes first."""

    @abstractmethod
    async def wait_for_news(self) -> None: ...

    def leave(self) -> None:
        self.connection.close()

    async def open(self) -> None:
        self.page_id = str(self.dice.getrandbits(64))
        self.read((await self.timed("page", self.connection.get(self.path), {200})).body)

    def read(self, page: bytes) -> None:
        """Take in a whole page or an update, and note whether it brings the awaited result."""
        if b'id="choice"' in page or b"<html" in page:
            found = _PROMPT.search(page)
            self.page, self.prompt = page, found and found[1]
            if self.awaited == (self.path, self.prompt):
                self.prompt = None
            elif self.awaited and (self.prompt or self.can_rematch):
                self.traffic.seen[self.awaited].append(time.time())
                self.awaited = None

    async def choose(self) -> None:
        await asyncio.sleep(self.choose_at - time.time())
        # A choice made late is caught up on, so that there is one every five seconds in the long run.
        self.choose_at += CHOICE_SECONDS
        form = self.form([("prompt", self.prompt), *self.pick_cards()])
        self.awaited, self.prompt = (self.path, self.prompt), None
        self.traffic.chosen[self.awaited].append(time.time())
        reply = await self.timed(
            "choice", self.connection.post(f"{self.path}choose/", form, htmx=True), {204}
        )
        if refusal := json.loads(reply.headers["hx-trigger"])["acted"]["refusal"]:
            raise BadReply(refusal)

    def pick_cards(self) -> list[tuple[str | bytes, bytes]]:
        if not (found := _GAS.search(self.page)):
            return []  # In a Corner Phase.
        gas, cards, chosen = int(found[1]), _CARD.findall(self.page, found.end()), []
        for slot in (b"attack", b"defence"):
            _, card, cost = self.dice.choice([c for c in cards if c[0] == slot and int(c[2]) <= gas])
            chosen.append((slot, card))
            gas -= int(cost)
        return chosen

    def form(self, fields: list[tuple]) -> str:
        return urlencode([*fields, ("csrfmiddlewaretoken", CSRF_TOKEN), ("page_id", self.page_id)])

    async def timed(self, kind: str, request: Awaitable[Reply], expected: set[int]) -> Reply:
        sent = time.time()
        async with asyncio.timeout(self.traffic.patience):
            reply = await request
        if reply.status not in expected:
            raise BadReply(f"A {kind} was answered {reply.status}.")
        self.traffic.record(kind, sent)
        return reply

    async def _ask_for_rematch(self) -> None:
        reply = await self.timed(
            "rematch", self.connection.post(f"{self.path}rematch/", self.form([])), {302}
        )
        self.path = reply.headers["location"]
        await self.open()


class StreamingPlayer(Player):
    """A player of today's page, which holds a stream on a second connection as `static/js/stream.js` does."""

    def __init__(self, *args, **kwargs) -> None:
        super().__init__(*args, **kwargs)
        self.news, self.following, self.must_reload = asyncio.Event(), None, False

    async def take_next_step(self) -> None:
        await (self.choose() if self.prompt else self.wait_for_news())

    async def wait_for_news(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CHOICE_SECONDS):
                await self.news.wait()
        self.news.clear()
        if self.must_reload:
            await self.open()
        elif self.following.done():
            self.following.result()
            raise BadReply("A stream ended.")

    def leave(self) -> None:
        super().leave()
        if self.following:
            self.following.cancel()

    async def open(self) -> None:
        if self.following:
            self.following.cancel()
        self.must_reload = False
        await super().open()
        self.following = asyncio.create_task(self._follow(stream_of(self.page)))

    async def _follow(self, path: str) -> None:
        connection = Connection(self.port, self.session)
        try:
            async for name, data in connection.events(path):
                if name == "table":
                    self.read(data)
                    self.news.set()
                self.must_reload |= name == "reload"
        finally:
            self.news.set()
            connection.close()


def stream_of(page: bytes) -> str:
    """Return the address of the stream that a page's script would open."""
    if not (stream := _STREAM.search(page)):
        raise BadReply("The page has no stream.")
    viewer = _VIEWER.search(page)
    bell = f"{viewer[1].decode()}&unread={_UNREAD.search(page)[1].decode()}" if viewer else ""
    return f"{html.unescape(stream[1].decode())}&viewer={bell}"


class PollingPlayer(Player):
    """A player of release 1's page, which polls every second, and sooner when it expects a change."""

    poll_at = beat_at = poll_after_acting = 0.0

    async def take_next_step(self) -> None:
        if self.prompt and self.choose_at <= self.poll_at:
            await self.choose()
            self.poll_at = time.time() + self.poll_after_acting
        else:
            await self.wait_for_news()

    async def wait_for_news(self) -> None:
        await asyncio.sleep(self.poll_at - time.time())
        if self.poll_at >= self.beat_at:
            self.beat_at = max(self.beat_at + self.poll_every, time.time())
        self.poll_at = self.beat_at
        reply = await self.timed("poll", self.connection.get(self.poll_path, htmx=True), {200, 204})
        if "hx-refresh" in reply.headers:
            await self.open()
        elif reply.body:
            self.read(reply.body)

    def read(self, page: bytes) -> None:
        self.poll_path, self.poll_every = poll_of(page), 1
        if poller := _POLLER.search(page):
            self.poll_every, self.poll_after_acting = int(poller[2]), int(poller[3]) / 1000
        self.beat_at = time.time() + self.poll_every
        self.poll_at = time.time() + int(poller[4]) / 1000 if poller and poller[4] else self.beat_at
        super().read(page)


def poll_of(page: bytes) -> str:
    """Return the address that a page of release 1 would poll."""
    if not (poller := _POLLER.search(page) or _WAITING_POLLER.search(page)):
        raise BadReply("The page does not poll.")
    return html.unescape(poller[1].decode())


async def play(kind: type[Player], port: int, seats: Sequence[dict], traffic: Traffic) -> None:
    await asyncio.gather(*(kind(port, traffic, Random(n), **seat).play() for n, seat in enumerate(seats)))
