"""The interface that a game implements to be played on the site: `GameAdapter`, `Screen` and `RulesPage`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy
from rest_framework.serializers import Serializer

from accounts.models import User
from bouts.games.scoreline import Scoreline, SeatLine
from bouts.models import Bout, Seat
from bouts.services.access import Viewpoint
from bouts.stage.cast import Cast
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Event, Game, Json
from games.replay import Step
from games.rulebook import Topic

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LESSON = "lesson"
"""The `occasion` in the terms of a bout that teaches its game. `after_lesson.html` leads on from one."""


def is_lesson(terms: Json) -> bool:
    return terms.get("occasion") == LESSON


@dataclass(frozen=True)
class Lineup:
    """What one seat brings to a bout, such as a deck, and whether anyone may see it afterwards."""

    data: Json
    public: bool = True


def pick_avoiding_mirror(facing: Lineup | None, lineups: Sequence[Lineup], dice: Dice) -> Lineup:
    """Pick one of the line-ups at random, and the opponent's own only if there is no other."""
    return dice.pick([each for each in lineups if facing is None or each.data != facing.data] or lineups)


@dataclass(frozen=True)
class LineupWarning:
    """A warning about a legal but poor line-up, with a button that offers a better one.

    `offer` is the button's text. Pressing it sets `field` on the entry form to `value`.
    """

    message: str
    offer: str
    field: str
    value: str


@dataclass(frozen=True)
class RulesPage:
    """The contents of a game's page at /rules/<game>/, of its PDF, and of its rules in the API.

    The page is `templates/bouts/<game>/rules.html`, which extends `bouts/rules.html`.
    """

    topics: Callable[[], Sequence[Topic]]
    credit: str
    """It is marked with `gettext_noop`."""
    components: Callable[[], Json]
    """Returns the cards or numbers that a new bout would freeze, for the API."""
    context: Callable[[], dict[str, Any]]
    """Returns the template context for the page's illustrations."""
    print_and_play: str
    """The dotted name of the function that draws the PDF.

    It is a name because fpdf is too slow to import for every command. The function runs in another process,
    so its module must not need the database. See `booklet.py`.
    """


@dataclass(frozen=True)
class ReviewPage:
    """How a game reviews a finished bout for one player, and draws `templates/bouts/<game>/review.html`."""

    findings: Callable[[Json, str, Sequence[Step], int], Json]
    """Returns a seat's review from the setup, the seed and the steps, as ids and numbers.

    It runs in another process, with no database, and its work must be fixed.
    """
    context: Callable[[Viewpoint, Json], dict[str, Any]]
    """Returns the template context that shows those findings."""


class GameAdapter(ABC):
    """Connects one game to the site: it turns what players choose into the engine's setup.

    The *terms* are what the host chooses for the whole bout, and an *entry* is what one player chooses. The
    two forms' fields are drawn by `terms.html` and `entry.html` in `templates/bouts/<game>/`.
    """

    game: Game
    tagline: "StrOrPromise"
    rules_page: RulesPage
    terms_form: type[Serializer[Any]]
    """The form on which the host chooses the terms. Every field is optional."""
    entry_form: type[Serializer[Any]]
    """The form on which each player chooses a line-up. Every field is optional."""
    divisions: Mapping[str, "StrOrPromise"] = {}
    """The name of each division that has a belt, by its key."""
    screen: "Screen"
    review_page: ReviewPage | None = None

    @property
    def templates(self) -> dict[str, str]:
        parts = ("terms", "entry", "head", "table", "replay", "review", "explanation", "after_lesson")
        return {part: f"bouts/{self.game.key}/{part}.html" for part in parts}

    @abstractmethod
    def lineup(self, user: User, entry: Json, terms: Json, dice: Dice) -> Lineup:
        """Return the line-up that a valid entry form asks for, or raise Refused."""

    @abstractmethod
    def bot_lineup(self, terms: Json, dice: Dice, facing: Lineup | None = None) -> Lineup:
        """Return a bot's line-up, which differs from the one that it faces if the terms allow."""

    @abstractmethod
    def terms(self, host: User, choices: Json, entry: Json, dice: Dice) -> Json:
        """Return a bout's terms from the host's two valid forms, settling whatever was left open.

        Anyone may see the terms, so they must hold no secret.
        """

    @abstractmethod
    def setup(self, bout: Bout, seats: Sequence[Seat], version: int) -> Json:
        """Return the engine's setup of this rules version for a full table, or raise Refused."""

    @abstractmethod
    def describe_terms(self, terms: Json) -> list[str]:
        """Return a few short labels that describe the terms, such as "3 rounds"."""

    def form_context(self, user: User | None, terms: Json | None) -> dict[str, Any]:
        """Return the template context for the two forms. `terms` is None until the table is open."""
        return {}

    def caution(self, terms: Json, lineup: Json) -> LineupWarning | None:
        """Return a warning if this line-up is legal but suits these terms badly."""
        return None

    def usual_entry(self, user: User) -> Json:
        """Return a valid entry form for a player who joins the queue without choosing anything."""
        return {}

    def matched_terms(self, entries: Sequence[tuple[User, Json]], dice: Dice) -> Json:
        """Return terms that are fair to all these players from the queue, given their valid entry forms."""
        return self.terms(entries[0][0], self.terms_form().run_validation({}), {}, dice)

    def division(self, terms: Json) -> str:
        """Return the division whose belt a rated bout on these terms is for, or "" if there is none."""
        return ""

    def title_terms(self, division: str) -> Json:
        """Return the choices on the terms form that put this division's belt at stake."""
        return {}

    @property
    def event_form(self) -> type[Serializer[Any]]:
        """The form on which an organiser chooses an event's terms. Every field is optional."""
        return self.terms_form

    def event_terms(self, organiser: User, choices: Json, dice: Dice) -> Json:
        """Return the terms of an event's bouts, from a valid `event_form`."""
        return self.terms(organiser, choices, {}, dice)

    def final_terms(self, terms: Json) -> Json:
        """Return the terms of an event's final, given those of its other bouts."""
        return terms

    def event_lineup(self, user: User | None, entry: Json, terms: Json, dice: Dice) -> Lineup:
        """Return a line-up within the event's limits that nothing can later change. A bot has no user."""
        return self.lineup(user, entry, terms, dice) if user else self.bot_lineup(terms, dice)

    def name_lineup(self, user: User, entry: Json) -> str:
        """Return the name by which a player knows what they chose on a valid entry form that is not empty."""
        return ""

    def describe_lineup(self, lineup: Json) -> list[str]:
        """Return a line-up that was entered in an event, as the lines of a list."""
        return [f"{name}: {value}".replace("_", " ").title() for name, value in lineup.items()]


class Screen(ABC):
    """Draws one game's table from stored views and events, without running its engine.

    `templates/bouts/<game>/` has `head.html` (stylesheets and scripts), `table.html` and `replay.html`.
    `table.html` is a series of regions that updates replace, as `static/js/bout.js` describes.
    """

    concede_label = gettext_lazy("Concede")
    has_stage = False
    """Whether two figures act the bout. If so, the game implements `cast`."""
    fills_the_screen = False
    """Whether `table.html` has the whole screen, and so itself places banners, notices and result."""

    def commentator(self, viewpoint: Viewpoint) -> Callable[[Event], str | None]:
        """Return the function that gives a page's commentary on an event. By default it names the players."""
        return lambda event: GAMES[viewpoint.bout.game].describe(event, viewpoint.names)

    def explanation(self, viewpoint: Viewpoint, moment: str) -> dict[str, Any] | None:
        """Return the context for `explanation.html`, which tells one moment in full, if it has happened."""
        return None

    def cast(self, viewpoint: Viewpoint) -> Cast:
        """Return the two figures that act the bout."""
        raise NotImplementedError

    def scoreline(self, viewpoint: Viewpoint) -> Scoreline:
        """Return how a bout that has begun stands, for the overlay that a stream shows."""
        return Scoreline("", [SeatLine() for _seat in viewpoint.seats])

    def is_still_in(self, viewpoint: Viewpoint, seat: int) -> bool:
        """Return whether the player in this seat of a live bout has anything left to play for."""
        return True

    @abstractmethod
    def table(self, viewpoint: Viewpoint, events: Sequence[Event]) -> dict[str, Any]:
        """Return the template context for `table.html`."""

    def catch_up(self, viewpoint: Viewpoint, unseen: Sequence[Event]) -> dict[str, Any]:
        """Return the context that updates an open page which lacks only these events.

        By default it is that of the whole table. A game overrides this if it can do with less work.
        """
        return self.table(viewpoint, viewpoint.engine_events())

    @abstractmethod
    def action(self, prompt: Json, form: QueryDict) -> object:
        """Turn the table's submitted form into an action. The engine decides whether it is legal."""

    @abstractmethod
    def replay_pauses(self, events: Sequence[Event]) -> list[int]:
        """Return the points at which a replay pauses, each as the number of events shown by then."""

    @abstractmethod
    def replay(self, viewpoint: Viewpoint, events: Sequence[Event], shown: int) -> dict[str, Any]:
        """Return the template context for `replay.html`, after the first `shown` events."""
