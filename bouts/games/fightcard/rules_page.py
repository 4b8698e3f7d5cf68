"""The rules page of Fight Card!, whose every illustration is a turn that the engine itself played."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bouts.games.adapter import RulesPage
from bouts.games.fightcard.table_state import TableState
from games.fightcard.cards import Art
from games.fightcard.catalogue import art_json, arts, style_of, taunts
from games.fightcard.engine.setup import LONG_HEALTH, build_setup
from games.fightcard.engine.state import FightCardState
from games.fightcard.text.rulebook import CREDIT, rulebook

ExampleRow = tuple[str, str]
"""An art's id, and the ids of three of its cards with spaces between."""

_EXAMPLES: dict[str, tuple[ExampleRow, ExampleRow, str]] = {
    "attacks": (
        ("boxing", "jab cross slip"),
        ("muay_thai", "long-guard shin-check low-kick"),
        gettext_noop(
            "The high block stops the Jab, but the low one misses the Cross. The Slip avoids the kick."
        ),
    ),
    "stacks": (
        ("taekwondo", "jumping spinning high-axe-kick"),
        ("kyokushin", "body-punch upper-block shin-block"),
        gettext_noop("Both bonuses ride on the kick. The high block came a slot too early."),
    ),
    "combos": (
        ("boxing", "jab uppercut lead-hook"),
        ("judo", "foot-sweep low-stance gripping"),
        gettext_noop(
            "The Uppercut's star stands in for a number, and the best combo that fits is the one that counts."
        ),
    ),
    "winning": (
        ("boxing", "body-shot jab elbows-in"),
        ("muay_thai", "long-guard teep elbow"),
        gettext_noop("Both have 2 health left. The Jab gets there first, so the Elbow never lands."),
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
    counts = Counter((art.by_id[card].kind, art.by_id[card].level) for card in art.deck())
    return [
        (_("High attacks"), counts["attack", "high"]),
        (_("Low attacks"), counts["attack", "low"]),
        (_("Stackables"), counts["stackable", None]),
        (_("High blocks"), counts["block", "high"]),
        (_("Low blocks"), counts["block", "low"]),
        (_("Dodges"), counts["dodge", None]),
    ]


def _context() -> dict[str, Any]:
    examples = [
        (key, _play_example(_HEALTH_LEFT.get(key, LONG_HEALTH), red, blue), _(caption))
        for key, (red, blue, caption) in _EXAMPLES.items()
    ]
    one_of_each = {move.kind: move for move in arts()["taekwondo"].moves}.values()
    return {"arts": art_profiles(), "examples": examples, "one_of_each": one_of_each}


def _play_example(health: int, *rows: ExampleRow) -> TableState:
    fight = FightCardState({**build_setup([art for art, _cards in rows]), "health": health}, "example")
    events = fight.opening()
    for side, (_art, cards) in zip(fight.sides, rows, strict=True):
        side.hand = cards.split()
        events += fight.apply(side.seat, {"cards": cards.split()})
    return TableState(events)


RULES_PAGE = RulesPage(
    topics=rulebook,
    credit=CREDIT,
    components=lambda: {"arts": [art_json(key) for key in arts()], "taunts": taunts()},
    context=_context,
    print_and_play="bouts.games.fightcard.printing.print_and_play",
)
