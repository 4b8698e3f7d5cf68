"""The script of the lesson, a short bout in which the corner teaches one idea at each choice.

Each deck is no larger than a hand, so the cards that a step asks for are always held. The opponent is the
climber, which attacks and guards the legs, the body and the head in turn.
"""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bouts.games.trading.bout_cards import BoutCards
from games.interface import Json
from games.trading.cards.catalogue import catalogue
from games.trading.decks.deck import Deck
from games.trading.engine.setup import build_setup

OPPONENT = "climber"
ROUNDS = 2
TUNING = {"rounds": ROUNDS, "base_condition": 90, "condition_per_heart": 5}
"""The opponent lasts until the final step with room to spare, and a well-chosen blow then finishes them."""
VENUE = "grand-prix-dome"
SEED = "a098590f49ede3e8b012ecec1b7144cc4fe4f90e8ed391b6f4f3a03d9f87db1e"
"""The dice are the same for everybody, and kind to the learner whatever they choose."""
DECKS = (
    (
        *("house-kickboxing", "pad-holder"),
        *("cross", "liver-hook", "head-kick", "low-kick", "elbow-block", "check-and-kick", "pad-work"),
    ),
    ("house-muay-thai", "inside-leg-kick", "body-kick", "cross"),
)
"""The ids of the learner's cards and of the opponent's."""


@dataclass(frozen=True)
class Step:
    """One idea, with the cards to try it with and the part of the table that shows it."""

    title: str
    idea: str
    asks: tuple[str, ...] = ()
    points_at: str = ""
    number: int = 0
    task: str = ""

    @property
    def out_of(self) -> int:
        return len(STEPS)


STEPS = {
    "r1-e1": Step(
        gettext_noop("Attack"),
        gettext_noop("You are red. Empty the blue fighter’s Condition to win by knockout."),
        ("cross",),
        "condition",
    ),
    "r1-e2": Step(
        gettext_noop("Guard"),
        gettext_noop("You both choose in secret. A guard covers only its zone, and a body kick is coming!"),
        ("cross", "elbow-block"),
    ),
    "r1-e3": Step(
        gettext_noop("Openings"),
        gettext_noop("That heavy kick left their body open, for one exchange. A hit there hurts more."),
        ("liver-hook",),
        "opening",
    ),
    "r1-corner": Step(
        gettext_noop("Gas"),
        gettext_noop("Cards cost Gas, and you get one tank a round. Spend some on your trainer’s help."),
        ("pad-holder",),
        "gas",
    ),
    "r2-e1": Step(
        gettext_noop("Habits"),
        gettext_noop("The strip shows where they aimed: legs, body, head. So be ready for the legs."),
        ("cross", "check-and-kick"),
        "habits",
    ),
    "r2-e2": Step(
        gettext_noop("The roll"),
        gettext_noop("Each attack rolls a die, and green is a clean hit. Training widens the green."),
        ("head-kick", "elbow-block", "pad-work"),
        "roll",
    ),
    "r2-e3": Step(
        gettext_noop("Your call"),
        gettext_noop("Finish it, or three judges decide. They guard the head next, so where will you hit?"),
    ),
}


def lesson_setup(seed: str, version: int) -> Json:
    """Return the engine's setup for the lesson, which has its own tuning and no Event but its venue."""
    decks = [Deck(tuple(catalogue(version)[id] for id in ids)) for ids in DECKS]
    setup = build_setup(decks, venue=VENUE, seed=seed, version=version)
    return {**setup, "events": setup["events"][:1], "tuning": setup["tuning"] | TUNING}


def step_at(view: Json, prompt: Json | None, cards: BoutCards) -> Step:
    """Return the step that the learner has reached, asking only for cards that they can play together."""
    key = f"r{view['round']}-" + ("corner" if view["phase"] == "corner" else f"e{view['exchange']}")
    step = STEPS[key]
    asks = _playable(step.asks, prompt) if prompt else ()
    button = _("Seconds out") if view["phase"] == "corner" else _("Lock in")
    task = _("Tap %(cards)s, then %(button)s.") if asks else _("Pick your own cards, then %(button)s.")
    return replace(
        step,
        title=_(step.title),
        idea=_(step.idea),
        asks=asks,
        number=list(STEPS).index(key) + 1,
        task=task % {"cards": asks and " + ".join(cards[id].shown_name for id in asks), "button": button},
    )


def _playable(ids: tuple[str, ...], prompt: Json) -> tuple[str, ...]:
    if prompt["kind"] == "corner":
        return ids
    choices, found = prompt["choices"], []
    offered = [*choices["attack"], *choices["defence"], *choices["training"]]
    costs, gas = {each["card"]: each["gas"] for each in offered if each["playable"]}, choices["gas"]
    for id in ids:
        if id in costs and costs[id] <= gas:
            found.append(id)
            gas -= costs[id]
    return tuple(found)
