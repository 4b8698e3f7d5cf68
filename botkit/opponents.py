"""How a bot finds its bouts: opening tables, queueing, or waiting to be challenged."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from botkit.client import Client, SiteRefused
from games.interface import Json

logger = logging.getLogger(__name__)

# A site lets an account hold 100 streams.
MOST_AT_ONCE = 50


@dataclass(frozen=True)
class Opponents(ABC):
    game: str
    entry: Json
    """What the bot brings, such as its `deck`."""

    at_once: ClassVar[int] = 1
    look_seconds: ClassVar[int] = 3
    """How often to look for bouts."""
    hears_news: ClassVar[bool] = False
    """Whether each notification is a reason to look at once."""

    def is_wanted(self, bout: Json) -> bool:
        """Say whether to take up a bout in which the account already has its seat."""
        return bool(bout["status"] == "live")

    @abstractmethod
    def arrange(self, client: Client, unfinished: Sequence[Json], room: int) -> list[int]:
        """Try to get into up to `room` more bouts, and return their ids."""


@dataclass(frozen=True)
class Tables(Opponents):
    """Opens one table after another, against the site's own bots and any accounts that it challenges."""

    bots: Sequence[str]
    accounts: Sequence[str]

    def is_wanted(self, bout: Json) -> bool:
        others = [seat for seat in bout["seats"] if seat["number"] != bout["seat"]]
        bots = sorted(seat["bot"] for seat in others if seat["bot"])
        accounts = {(seat["user"] or "").lower() for seat in others if not seat["bot"]}
        is_alike = bots == sorted(self.bots) and accounts == {name.lower() for name in self.accounts}
        return is_alike and _is_seated(bout)

    def arrange(self, client: Client, unfinished: Sequence[Json], room: int) -> list[int]:
        table = {"game": self.game, "bots": self.bots, "opponents": self.accounts, **self.entry}
        return [client.post("bouts/", table)["id"]]


class Queue(Opponents):
    """Waits in the queue, where the site matches it with another bot account."""

    def arrange(self, client: Client, unfinished: Sequence[Json], room: int) -> list[int]:
        place = client.get("queue/")
        if (place["status"], place["game"]) != ("waiting", self.game):
            place = client.post("queue/", {"game": self.game, **self.entry})
        return [place["bout"]] if place["bout"] else []


class Challenges(Opponents):
    """Accepts every challenge, and plays whatever else begins, such as the bouts of an event."""

    at_once = MOST_AT_ONCE
    look_seconds = 10
    hears_news = True

    def is_wanted(self, bout: Json) -> bool:
        return _is_seated(bout)

    def arrange(self, client: Client, unfinished: Sequence[Json], room: int) -> list[int]:
        oldest = sorted(bout["id"] for bout in unfinished if not _is_seated(bout))[:room]
        return [bout_id for bout_id in oldest if self._accept(client, bout_id)]

    def _accept(self, client: Client, bout_id: int) -> bool:
        try:
            client.post(f"bouts/{bout_id}/join/", self.entry)
        except SiteRefused as refusal:
            if refusal.status == 401:
                raise
            logger.warning("Challenge %d cannot be accepted: %s", bout_id, refusal)
            # It may have been withdrawn meanwhile.
            with suppress(SiteRefused):
                client.post(f"bouts/{bout_id}/leave/")
            return False
        return True


def _is_seated(bout: Json) -> bool:
    return bool(bout["seats"][bout["seat"]]["taken"])
