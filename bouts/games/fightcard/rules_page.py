"""The rules page of Fight Card!, whose every illustration is a turn that the engine itself played."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from bouts.games.adapter import RulesPage
from bouts.games.fightcard.table_state import TableState
from games.fightcard.cards import Art
from games.fightcard.catalogue import art_json, arts, style_of, taunts
from games.fightcard.engine.setup import LONG_HEALTH, build_setup
from games.fightcard.engine.state import FightCardState
from games.fightcard.text.rulebook import CREDIT, TOPICS

ExampleRow = tuple[str, str]
"""An art's id, and the ids of three of its cards with spaces between."""

_EXAMPLES: dict[str, tuple[ExampleRow, ExampleRow, str]] = {
    "attacks": (
        ("boxing", "jab cross slip"),
        ("muay_thai", "long-guard shin-check low-kick"),
        "The high block stops the Jab, but the low one misses the Cross. The Slip avoids the kick.",
    ),
    "stacks": (
        ("taekwondo", "jumping spinning high-axe-kick"),
        ("kyokushin", "body-punch upper-block shin-block"),
        "Both bonuses ride on the kick. The high block came a slot too early.",
    ),
    "combos": (
        ("boxing", "jab uppercut lead-hook"),
        ("judo", "foot-sweep low-stance gripping"),
        "The Uppercut's star stands in for a number, and the best combo that fits is the one that counts.",
    ),
    "winning": (
        ("boxing", "body-shot jab elbows-in"),
        ("muay_thai", "long-guard teep elbow"),
        "Both have 2 health left. The Jab gets there first, so the Elbow never lands.",
    ),
}
_HEALTH_LEFT = {"winning": 2}


@dataclass(frozen=True)
class ArtProfile:
    """An art as the rules page and the entry form describe it."""

    art: Art
    style: str
    make_up: list[tuple[str, int]]
    """How many cards there are of each kind and level."""


def art_profiles() -> list[ArtProfile]:
    return [ArtProfile(art, style_of(key), _make_up(art)) for key, art in arts().items()]


def _make_up(art: Art) -> list[tuple[str, int]]:
    counts = Counter(art.by_id[card].label for card in art.deck())
    labels = ("High attack", "Low attack", "Stackable", "High block", "Low block", "Dodge")
    return [(label, counts[label]) for label in labels]


def _context() -> dict[str, Any]:
    examples = [
        (key, _play_example(_HEALTH_LEFT.get(key, LONG_HEALTH), red, blue), caption)
        for key, (red, blue, caption) in _EXAMPLES.items()
    ]
    one_of_each = {move.kind: move for move in arts()["taekwondo"].moves}.values()
    return {"arts": art_profiles(), "examples": examples, "one_of_each": one_of_each}


def _play_example(health: int, *rows: ExampleRow) -> TableState:
    fight = FightCardState({**build_setup([art for art, _ in rows]), "health": health}, "example")
    events = fight.opening()
    for side, (_, cards) in zip(fight.sides, rows, strict=True):
        side.hand = cards.split()
        events += fight.apply(side.seat, {"cards": cards.split()})
    return TableState(events)


RULES_PAGE = RulesPage(
    topics=lambda: TOPICS,
    credit=CREDIT,
    components=lambda: {"arts": [art_json(key) for key in arts()], "taunts": taunts()},
    context=_context,
    print_and_play="bouts.games.fightcard.printing.print_and_play",
)
