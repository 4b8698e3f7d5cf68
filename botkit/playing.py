"""Plays a bot's bouts on a site until there have been enough.

A thread reads each stream. The bot itself is only ever called from the thread that calls `play`.
"""

import json
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from botkit.client import Client, SiteRefused, Unreachable
from botkit.opponents import Opponents, Tables
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Bot, Event, Json, Prompt
from games.own_bots import BotFailed, quoted

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_OVER = ("finished", "cancelled")


class Result(NamedTuple):
    id: int
    page: str
    outcome: str
    """`won`, `drawn` or `lost`."""
    ending: str


@dataclass
class _Bout:
    """What the bot knows of one bout: the last message, and every event so far."""

    latest: Json = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    last_event: int = 0
    answered: set[str] = field(default_factory=set)

    def hear(self, message: Json) -> None:
        self.latest = message
        for event in message["events"]:
            if event["number"] > self.last_event:
                self.events.append(Event(event["kind"], event["data"]))
                self.last_event = event["number"]

    @property
    def owed(self) -> Prompt | None:
        asked = self.latest.get("prompt")
        if not asked or asked["id"] in self.answered:
            return None
        return Prompt(asked["id"], asked["kind"], asked["choices"], asked["default"], asked["hurried"])


class Player:
    """Plays one bot on one account. It stores nothing, so a new run can take up an old one's bouts."""

    def __init__(self, client: Client, bot: Bot, opponents: Opponents, seed: str) -> None:
        self.client, self.bot, self.opponents, self.seed = client, bot, opponents, seed
        self.results: list[Result] = []
        self._bouts: dict[int, _Bout] = {}
        self._inbox: queue.Queue[Json | Exception] = queue.Queue()
        self._look_at = 0.0
        self._is_cut_off = False

    def play(self, bouts: int | None) -> None:
        """Play this many bouts to their end, or go on for ever. Raise `BotFailed` or `SiteRefused`."""
        with closing(self.client):
            self._check_account()
            if self.opponents.hears_news:
                self._listen("me/stream/", dict)
            while bouts is None or len(self.results) < bouts:
                try:
                    self._answer_prompts()
                    if time.monotonic() >= self._look_at:
                        self._find_bouts(bouts and bouts - len(self.results))
                except Unreachable as error:
                    self._note_connection(error)
                    self._look_at = time.monotonic() + _RETRY_SECONDS
                for message in self._messages():
                    self._hear(message)

    def _check_account(self) -> None:
        """Check the address and the account. It does not try again, since the address may be wrong."""
        try:
            account = self.client.get("me/")
        except Unreachable as error:
            raise SiteRefused(f"{self.client.url} cannot be reached ({error}).", "unreachable", 0) from error
        if not account.get("bot"):
            # On a person's account it would take over the bouts that they are playing.
            page = f"{self.client.url}/account/tokens/#bot"
            detail = f"{account['username']} is not a bot account. Mark it as one at {page}"
            raise SiteRefused(detail, "not_a_bot", 403)
        logger.info("Playing %s as %s.", GAMES[self.opponents.game].name, account["username"])

    def _find_bouts(self, left: int | None) -> None:
        most = min(self.opponents.at_once, left or self.opponents.at_once)
        if len(self._bouts) < most:
            # Listing first also finds a bout that was opened by a request whose reply was lost.
            unfinished = [*self._own_bouts("waiting"), *self._own_bouts("live")]
            for bout in filter(self.opponents.is_wanted, unfinished):
                if len(self._bouts) < most:
                    self._follow(bout["id"])
            if room := most - len(self._bouts):
                for bout_id in self.opponents.arrange(self.client, unfinished, room):
                    self._follow(bout_id)
            self._note_connection(None)
        self._look_at = time.monotonic() + self.opponents.look_seconds

    def _own_bouts(self, status: str) -> list[Json]:
        page = self.client.get("bouts/", mine="true", game=self.opponents.game, status=status, page_size=500)
        return list(page["results"])

    def _follow(self, bout_id: int) -> None:
        if bout_id not in self._bouts:
            bout = self._bouts[bout_id] = _Bout()
            self._listen(f"bouts/{bout_id}/stream/", lambda: {"after": bout.last_event})

    def _listen(self, path: str, query: Callable[[], Json]) -> None:
        def read() -> None:
            try:
                for message in self.client.follow(path, query):
                    self._inbox.put(message)
                    if not isinstance(message, Unreachable) and message.get("status") in _OVER:
                        return
            except Exception as error:
                self._inbox.put(error)

        threading.Thread(target=read, daemon=True).start()

    def _messages(self) -> Iterator[Json | Exception]:
        """Wait until there is a message or it is time to look for bouts, and yield all that have come."""
        with suppress(queue.Empty):
            yield self._inbox.get(timeout=max(0, self._look_at - time.monotonic()))
            while True:
                yield self._inbox.get_nowait()

    def _hear(self, message: Json | Exception) -> None:
        if isinstance(message, Unreachable):
            self._note_connection(message)
        elif isinstance(message, Exception):
            raise message
        elif "notifications" in message:
            self._look_at = 0
        else:
            self._note_connection(None)
            self._hear_of_bout(message)

    def _hear_of_bout(self, message: Json) -> None:
        bout = self._bouts[message["id"]]
        if not bout.latest:
            logger.info("%s: %s", " v ".join(seat["name"] for seat in message["seats"]), message["page"])
        bout.hear(message)
        if message["status"] not in _OVER:
            return
        del self._bouts[message["id"]]
        self._look_at = 0
        if message["result"]:
            self.results.append(result := _result_of(message))
            logger.info("Bout %d %s: %s.", result.id, result.outcome, result.ending.replace("_", " "))
        elif isinstance(self.opponents, Tables):
            # To open another would be to pester somebody who has said no.
            raise SiteRefused(
                f"Bout {message['id']} was cancelled: {message['cancellation']}.", "cancelled", 409
            )
        else:
            logger.info("Bout %d was cancelled.", message["id"])

    def _answer_prompts(self) -> None:
        for bout_id, bout in self._bouts.items():
            if prompt := bout.owed:
                try:
                    self._answer(bout_id, bout, prompt)
                except BotFailed as error:
                    where = f"at move {prompt.id} of {bout.latest['page']}"
                    raise BotFailed(f"The bot {self.bot} failed {where}. {error}") from error
                bout.answered.add(prompt.id)

    def _answer(self, bout_id: int, bout: _Bout, prompt: Prompt) -> None:
        # The same dice for the same prompt, so that an answer that is sent again is the same answer.
        dice = Dice(self.seed, "bot", bout_id, prompt.id)
        action = self.bot(bout.latest["view"], prompt, bout.events, dice)
        try:
            self.client.post(f"bouts/{bout_id}/actions/", {"prompt": prompt.id, "action": action})
        except SiteRefused as refusal:
            if refusal.status == 400:
                raise BotFailed(
                    f"It played {quoted(json.dumps(action))}, which is illegal. {refusal}"
                ) from refusal
            # A 409 means that the moment has passed.
            if refusal.status != 409:
                raise

    def _note_connection(self, error: Unreachable | None) -> None:
        if error and not self._is_cut_off:
            logger.warning("The site cannot be reached (%s). Trying again until it can.", error)
        elif self._is_cut_off and not error:
            logger.warning("Connected again.")
        self._is_cut_off = error is not None


def _result_of(bout: Json) -> Result:
    first = bout["result"]["ranking"][0]
    outcome = "lost" if bout["seat"] not in first else "won" if len(first) == 1 else "drawn"
    return Result(bout["id"], bout["page"], outcome, bout["result"]["ending"])
