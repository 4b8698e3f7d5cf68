"""What every game offers, so that the site can host one without knowing which it is.

A game is a set of seats, numbered from 0, some of which owe a decision. Setups, views, choices,
actions and event data are plain JSON values: they are stored and sent as they are.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.dice import Dice
from games.translation import gettext

Json = Mapping[str, Any]


class IllegalAction(Exception):
    """The rules forbid an action. The message tells the player why, and the state is unchanged."""


class UnknownVersion(ValueError):
    """A setup is of a rules version that this Ringside does not have."""


class Withdrawal(StrEnum):
    """The ways to leave a game early. Neither needs a prompt."""

    CONCEDE = "concede"
    FORFEIT = "forfeit"


@dataclass(slots=True)
class Event:
    """One thing that happened in a game. Commentary and replays are drawn from these."""

    kind: str
    data: Json
    audience: tuple[int, ...] | None = None
    """The only seats that may see it, or None for everybody, spectators included."""

    def visible_to(self, seat: int | None) -> bool:
        return self.audience is None or seat in self.audience


@dataclass(slots=True)
class Prompt:
    """A decision that one seat owes."""

    id: str
    """The id never repeats for a seat, and stays the same whatever other seats do meanwhile."""
    kind: str
    choices: Json
    """The options, listed field by field and not as every combination."""
    default: Json
    """A whole legal action, played when the clock runs out."""
    hurried: bool = False
    """Whether this is only a chance to respond, which has a short clock and no penalty for lapsing."""


@dataclass(frozen=True, slots=True)
class RoundScore:
    """One judge's score for one round, with the reason in English."""

    judge: str
    round: int
    red: int
    blue: int
    reason: str
    grounds: Json | None = None
    """The codes and figures that the reason puts into words. They are sealed in its place."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a finished game came out."""

    ranking: tuple[tuple[int, ...], ...]
    """Groups of seats, best first. Seats in one group are level."""
    ending: str
    scorecards: tuple[RoundScore, ...] = ()


@dataclass(frozen=True, slots=True)
class Overtaking:
    """One seat's choice took effect in place of another's that was made at the same time."""

    by: int
    event: int
    """The index, from 0, of the game's event in which the other seat's choice took effect."""


class State(ABC):
    """One game in progress. Only `apply` and `withdraw` change it."""

    @abstractmethod
    def waiting(self) -> Sequence[int]:
        """Return the seats that owe a decision, in order. There are none only once the game is over."""

    @abstractmethod
    def prompt(self, seat: int) -> Prompt | None:
        """Return the decision that this seat owes, or None if it owes none."""

    @abstractmethod
    def apply(self, seat: int, action: object) -> list[Event]:
        """Play an action, which may be any JSON that a client sent, or raise IllegalAction."""

    @abstractmethod
    def withdraw(self, seat: int, how: Withdrawal) -> list[Event]:
        """Take a seat out of the game, or raise IllegalAction if it is out already."""

    @abstractmethod
    def view(self, seat: int | None) -> Json:
        """Return what this seat may know of the game. A seat of None is a spectator."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """Return how the game came out, or None while it is still going."""

    @abstractmethod
    def is_past_first_round(self) -> bool:
        """Return whether everybody who is still in has finished a first round or turn."""

    def omit_presentation(self) -> None:  # noqa: B027  A game may have nothing to omit.
        """From now on, leave out what only a page would use, for the sake of speed. No result changes.

        That is the events, or parts of them, which none of the game's own bots reads, such as those that
        redraw a table or a hand. It is also the reasons and grounds for scores.
        """


Bot = Callable[[Json, Prompt, Sequence[Event], Dice], Json]
"""A bot chooses an action from its view, its prompt, the events it may see and its own dice.

A bot remembers nothing between calls, so any worker can take a bout up at any point.
"""


@dataclass(frozen=True, slots=True)
class Shapes:
    """The TypedDicts, or unions of them, that describe a game's JSON in the API schema."""

    view: Any
    choices: Any
    action: Any
    review: Any = None
    """That of the review after a bout, if the game offers one."""


class Game(ABC):
    """A game's name, bots and rules. It holds no state, so one instance serves every bout."""

    key: str
    name: str
    seats: range
    bots: Mapping[str, Bot]
    bot_habits: Mapping[str, str] = {}
    """The bots that have a habit for a player to read, and a sentence about each."""
    endings: Mapping[str, str]
    """Each ending's key, and how it is announced."""
    shapes: Shapes
    judges: Mapping[str, str] = {}
    """Each judge's key on the scorecards, and what to call them."""
    blind_bots: frozenset[str] = frozenset()
    """Bots that read only the prompt, for which a simulation need not build a view."""
    slow_bots: frozenset[str] = frozenset()
    """Bots that take over about 10 ms a choice, which a site runs where they delay no person's choice."""
    versions: range = range(1, 2)
    """The rules versions that it can play. New bouts use the last."""

    def check_version(self, version: object) -> None:
        """Raise UnknownVersion unless this game can play that rules version."""
        if version not in self.versions:
            text = gettext("This Ringside cannot play rules version %(version)s of %(game)s.")
            raise UnknownVersion(text % {"version": version, "game": self.name})

    @abstractmethod
    def standard_setup(self, seats: int, seed: str, version: int | None = None) -> Json:
        """Return the setup to use when nobody has chosen anything, by default of the newest version."""

    @abstractmethod
    def start(self, setup: Json, seed: str) -> tuple[State, list[Event]]:
        """Begin a game. The setup holds every value that the rules use, and the `version` to play."""

    @abstractmethod
    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        """Return an event's line of commentary, given each seat's name, or None for a bookkeeping event."""

    def describe_score(self, score: RoundScore) -> str:
        """Return a judge's reason in the reader's language, or as it was stored if it has no grounds."""
        return score.reason

    def overtaken(
        self, seat: int, prompt: Prompt, action: Any, events: Sequence[Event], start: int
    ) -> Overtaking | None:
        """Return what made a legal action come to nothing, if its events from `start` on do not say."""
        return None

    def describe_overtaken(self, name: str) -> str:
        """Return what to tell a player whose choice was overtaken by that of the player with this name."""
        return gettext("%(name)s got in first, so your choice had no effect.") % {"name": name}
