"""Simulates players at their bouts' pages, who send what a browser would, at as little cost as can be."""

import asyncio
import html
import json
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlencode

CHOICE_SECONDS = 5
PATIENCE_SECONDS = 10
_CSRF = "b" * 32
_POLLER = re.compile(
    rb'hx-get="([^"]+)"\s+hx-trigger="every (\d+)s,\s+acted from:body delay:(\d+)ms queue:last'
    rb'(?:,\s+load delay:(\d+)ms)?"'
)
_PROMPT = re.compile(rb'data-prompt="([^"]+)"')
_GAS = re.compile(rb'data-gas="(\d+)"')
_CARD = re.compile(
    rb'name="(attack|defence)"\s+value="([^"]+)"[^>]*\sdata-cost="(\d+)"(?![^>]*\sdisabled\s*>)'
)
_CORNER = re.compile(rb'name="corners"\s+value="([^"]+)"')


class BadReply(Exception):
    """The site did not answer as it should."""


@dataclass
class Traffic:
    """The players' reply times between `began` and `ended`, and their errors from the very start."""

    began: float
    ended: float
    milliseconds: dict[str, list[float]] = field(default_factory=dict)
    errors: Counter[str] = field(default_factory=Counter)

    def record(self, kind: str, sent: float) -> None:
        if self.began <= sent < self.ended:
            self.milliseconds.setdefault(kind, []).append((time.time() - sent) * 1000)


async def play(port: int, seats: Sequence[dict], traffic: Traffic) -> None:
    await asyncio.gather(
        *(SimulatedPlayer(port, traffic, Random(n), **seat).play() for n, seat in enumerate(seats))
    )


class SimulatedPlayer:
    """One player, who polls a bout's page, chooses every few seconds and asks for a rematch at the end."""

    def __init__(self, port: int, traffic: Traffic, dice: Random, bout: int, session: str) -> None:
        self.port, self.traffic, self.dice, self.path = port, traffic, dice, f"/bouts/{bout}/"
        self.headers = (
            f"Host: 127.0.0.1:{port}\r\nCookie: sessionid={session}; csrftoken={_CSRF}\r\n"
            f"X-CSRFToken: {_CSRF}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        )
        self.page, self.answered = b"", set()
        self.poll_at = self.beat_at = self.choose_at = 0.0

    @property
    def can_rematch(self) -> bool:
        """Return whether the page has a button to offer a rematch, or shows the opponent's offer of one."""
        return b'/rematch/"' in self.page or b"rematch-offer" in self.page

    async def play(self) -> None:
        await asyncio.sleep(self.dice.uniform(0, CHOICE_SECONDS))
        self.choose_at = time.time() + self.dice.uniform(0, CHOICE_SECONDS)
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            await self._open()
            while time.time() < self.traffic.ended:
                await self._take_next_step()
        except (BadReply, OSError, EOFError) as error:
            self.traffic.errors[repr(error)] += 1
        finally:
            self.writer.close()

    async def _take_next_step(self) -> None:
        if self.can_rematch:
            headers, _ = await self._send("rematch", "POST", f"{self.path}rematch/", {302})
            self.path, self.answered = headers["location"], set()
            await self._open()
        elif self.prompt and self.choose_at <= self.poll_at:
            await asyncio.sleep(self.choose_at - time.time())
            await self._choose()
        else:
            await asyncio.sleep(self.poll_at - time.time())
            await self._poll()

    async def _open(self) -> None:
        self.read_page((await self._send("page", "GET", self.path, {200}))[1])

    async def _poll(self) -> None:
        if self.poll_at >= self.beat_at:
            self.beat_at = max(self.beat_at + self.poll_every, time.time())
        self.poll_at = self.beat_at
        headers, body = await self._send("poll", "GET", self.poll_path, {200, 204})
        if "hx-refresh" in headers:
            await self._open()
        elif body:
            self.read_page(body)

    async def _choose(self) -> None:
        # A choice made late is caught up on, so that there is one every five seconds in the long run.
        self.choose_at += CHOICE_SECONDS
        form = urlencode([("prompt", self.prompt), *self.pick_cards()])
        headers, _ = await self._send("choice", "POST", f"{self.path}choose/", {204}, form)
        if refusal := json.loads(headers["hx-trigger"])["acted"]["refusal"]:
            raise BadReply(refusal)
        self.answered.add(self.prompt)
        self.prompt, self.poll_at = None, time.time() + self.poll_after_acting

    def pick_cards(self) -> list[tuple[str | bytes, bytes]]:
        if not (found := _GAS.search(self.page)):
            return [("corners", card) for card in _CORNER.findall(self.page)]
        gas, cards, chosen = int(found[1]), _CARD.findall(self.page, found.end()), []
        for slot in (b"attack", b"defence"):
            _, card, cost = self.dice.choice([c for c in cards if c[0] == slot and int(c[2]) <= gas])
            chosen.append((slot, card))
            gas -= int(cost)
        return chosen

    def read_page(self, page: bytes) -> None:
        """Read a page's prompt and when to poll next, as htmx does.

        A page polls every second, and once sooner if the worker is busy.
        """
        if poller := _POLLER.search(page):
            self.poll_path = html.unescape(poller[1].decode())
            self.poll_every, self.poll_after_acting = int(poller[2]), int(poller[3]) / 1000
        elif waiting := re.search(rb'hx-get="([^"]+waiting[^"]*)"', page):
            self.poll_path, self.poll_every = html.unescape(waiting[1].decode()), 1
        else:
            raise BadReply("The page does not poll.")
        self.beat_at = time.time() + self.poll_every
        self.poll_at = time.time() + int(poller[4]) / 1000 if poller and poller[4] else self.beat_at
        if b'id="choice"' in page or b"<html" in page:
            prompt = _PROMPT.search(page)
            self.page, self.prompt = page, prompt[1] if prompt and prompt[1] not in self.answered else None

    async def _send(
        self, kind: str, method: str, path: str, expected: set[int], form: str = ""
    ) -> tuple[dict[str, str], bytes]:
        htmx = "HX-Request: true\r\n" if kind in ("poll", "choice") else ""
        request = f"{method} {path} HTTP/1.1\r\n{self.headers}{htmx}Content-Length: {len(form)}\r\n\r\n{form}"
        sent = time.time()
        self.writer.write(request.encode())
        async with asyncio.timeout(PATIENCE_SECONDS):
            first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
            headers = dict(line.split(": ", 1) for line in lines)
            body = await self.reader.readexactly(int(headers.get("content-length", 0)))
        if (status := int(first.split()[1])) not in expected:
            raise BadReply(f"A {kind} was answered {status}.")
        self.traffic.record(kind, sent)
        return headers, body
