"""What the site needs from a game besides its rules: how a table is set, and how it is drawn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from rest_framework.serializers import Serializer

from accounts.models import User
from bouts.models import Bout, Seat
from bouts.services.access import Sight
from games.dice import Dice
from games.interface import Event, Game, Json
from games.rulebook import Topic


@dataclass(frozen=True)
class Lineup:
    """What one seat brings to a bout."""

    data: Json
    public: bool = True


def pick_avoiding_mirror(facing: Lineup | None, lineups: Sequence[Lineup], dice: Dice) -> Lineup:
    """One of the line-ups, and a mirror match only if there is no other."""
    return dice.pick([each for each in lineups if facing is None or each.data != facing.data] or lineups)


@dataclass(frozen=True)
class LineupWarning:
    """Something legal but unwise about a line-up, and a value on the entry form that would suit better."""

    message: str
    offer: str
    field: str
    value: str


@dataclass(frozen=True)
class RulesPage:
    """Gives a game /rules/<game>/, a PDF beside it, and the same in the API.

    The page is `templates/bouts/<game>/rules.html`, which extends `bouts/rules.html`.
    """

    topics: Sequence[Topic]
    credit: str
    components: Callable[[], Json]
    """The cards or numbers that a new bout would freeze, for the API."""
    context: Callable[[], dict[str, Any]]
    """For the page's pictures."""
    print_and_play: str
    """The dotted name of the function that gives the PDF: fpdf is too slow to import for every command.

    It runs in another process, so its module must not need Django. See `printing.py`.
    """


class Hosting(ABC):
    """Sets a table. `templates/bouts/<game>/` has `terms.html` and `entry.html`, the two forms' fields."""

    game: Game
    tagline: str
    rules_page: RulesPage
    terms_form: type[Serializer[Any]]
    """What the host chooses. Every field is optional."""
    entry_form: type[Serializer[Any]]
    """What each player chooses. Every field is optional."""
    divisions: Mapping[str, str] = {}
    """The key and name of each belt."""
    screen: "Screen"

    @property
    def templates(self) -> dict[str, str]:
        return {
            part: f"bouts/{self.game.key}/{part}.html"
            for part in ("terms", "entry", "head", "table", "replay")
        }

    @abstractmethod
    def lineup(self, user: User, entry: Json, terms: Json, dice: Dice) -> Lineup:
        """From a valid entry form, or raise Refused."""

    @abstractmethod
    def bot_lineup(self, terms: Json, dice: Dice, facing: Lineup | None = None) -> Lineup:
        """Where the terms leave it a choice, it is not the same as the one that it faces."""

    @abstractmethod
    def terms(self, host: User, choices: Json, entry: Json, dice: Dice) -> Json:
        """From the host's two valid forms, with everything that was left open settled. Terms are public."""

    @abstractmethod
    def setup(self, bout: Bout, seats: Sequence[Seat]) -> Json:
        """The engine's setup for a full table, or raise Refused."""

    @abstractmethod
    def describe_terms(self, terms: Json) -> list[str]:
        """A few short labels."""

    def form_context(self, user: User | None, terms: Json | None) -> dict[str, Any]:
        return {}

    def caution(self, terms: Json, lineup: Json) -> LineupWarning | None:
        return None

    def division(self, terms: Json) -> str:
        """The belt that a rated bout on these terms is for, if any."""
        return ""

    def title_terms(self, division: str) -> Json:
        """The choices on the terms form that put this belt at stake."""
        return {}

    @property
    def event_form(self) -> type[Serializer[Any]]:
        """What an organiser chooses for all of an event's bouts. Every field is optional."""
        return self.terms_form

    def event_terms(self, organiser: User, choices: Json, dice: Dice) -> Json:
        return self.terms(organiser, choices, {}, dice)

    def final_terms(self, terms: Json) -> Json:
        """The terms for the final of an event that has these."""
        return terms

    def event_lineup(self, user: User | None, entry: Json, terms: Json, dice: Dice) -> Lineup:
        """A line-up within the event's limits that nothing can later change. A bot has no user."""
        return self.lineup(user, entry, terms, dice) if user else self.bot_lineup(terms, dice)

    def name_lineup(self, user: User, entry: Json) -> str:
        """Return the name by which a player knows what they chose on a valid entry form that is not empty."""
        return ""

    def describe_lineup(self, lineup: Json) -> list[str]:
        """An event's line-up, as lines of a list."""
        return [f"{name}: {value}".replace("_", " ").title() for name, value in lineup.items()]


class Screen(ABC):
    """Draws a table from stored views and events, with no engine.

    `templates/bouts/<game>/` has `head.html` (stylesheets and scripts), `table.html` and `replay.html`.
    `table.html` is a run of regions, as `static/js/bout.js` describes.
    """

    concede_label = "Concede"

    def is_still_in(self, viewpoint: Sight, seat: int) -> bool:
        """Return whether the player in this seat of a live bout has anything left to play for."""
        return True

    @abstractmethod
    def table(self, viewpoint: Sight, events: Sequence[Event]) -> dict[str, Any]:
        """The context for `table.html`."""

    def catch_up(self, viewpoint: Sight, unseen: Sequence[Event]) -> dict[str, Any]:
        """The same for a live page that lacks only these events, if a game can draw that with less work."""
        return self.table(viewpoint, viewpoint.engine_events())

    @abstractmethod
    def action(self, prompt: Json, form: QueryDict) -> object:
        """The action that the table's form means. The engine judges it."""

    @abstractmethod
    def replay_pauses(self, events: Sequence[Event]) -> list[int]:
        """Where a replay pauses, each as the number of events shown by then."""

    @abstractmethod
    def replay(self, viewpoint: Sight, events: Sequence[Event], shown: int) -> dict[str, Any]:
        """The context for `replay.html`, after the first `shown` events."""
