"""The cards, combos and decks of Fight Card!, and what is printed on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from games.fightcard.engine.json_shapes import FightCardArt, Level, MoveKind
from games.translation import Translated, card_name, gettext_noop

STAR = "*"
ATTACK_DAMAGE = 1

_LABELS: Mapping[tuple[MoveKind, Level | None], str] = Translated(
    {
        ("attack", "high"): gettext_noop("High attack"),
        ("attack", "low"): gettext_noop("Low attack"),
        ("block", "high"): gettext_noop("High block"),
        ("block", "low"): gettext_noop("Low block"),
        ("dodge", None): gettext_noop("Dodge"),
        ("stackable", None): gettext_noop("Stackable"),
    }
)
_TEXTS: Mapping[tuple[MoveKind, Level | None], str] = Translated(
    {
        ("attack", "high"): gettext_noop("Deals %(damage)d unless it meets a high block or a dodge."),
        ("attack", "low"): gettext_noop("Deals %(damage)d unless it meets a low block or a dodge."),
        ("block", "high"): gettext_noop("Stops a high attack in this slot."),
        ("block", "low"): gettext_noop("Stops a low attack in this slot."),
        ("dodge", None): gettext_noop("Avoids any attack in this slot."),
        ("stackable", None): gettext_noop(
            "Adds %(bonus)d to the attack after it. If that fails, you deal 0."
        ),
    }
)


@dataclass(frozen=True, slots=True)
class Move:
    """A card, and how many copies of it the deck holds."""

    id: str
    name: str
    kind: MoveKind
    level: Level | None = None
    mark: str = ""
    bonus: int = 0
    picture: str = ""
    count: int = 1

    @property
    def shown_name(self) -> str:
        return card_name(self.name)

    @property
    def label(self) -> str:
        return _LABELS[self.kind, self.level]

    @property
    def text(self) -> str:
        return _TEXTS[self.kind, self.level] % {"damage": ATTACK_DAMAGE, "bonus": self.bonus}


@dataclass(frozen=True, slots=True)
class Combo:
    """A run of combo numbers that earns bonus damage when every attack in it lands."""

    name: str
    marks: tuple[str, ...]
    bonus: int

    @property
    def shown_name(self) -> str:
        return card_name(self.name)

    @property
    def notation(self) -> str:
        return "-".join(self.marks)


@dataclass(frozen=True)
class Art:
    """A martial art's fixed deck and its combo card."""

    id: str
    name: str
    moves: tuple[Move, ...]
    combos: tuple[Combo, ...]

    @property
    def shown_name(self) -> str:
        return card_name(self.name)

    @cached_property
    def by_id(self) -> Mapping[str, Move]:
        return {move.id: move for move in self.moves}

    def deck(self) -> list[str]:
        return [move.id for move in self.moves for _ in range(move.count)]


def art_from_json(art: FightCardArt) -> Art:
    combos = (Combo(combo["name"], tuple(combo["marks"]), combo["bonus"]) for combo in art["combos"])
    return Art(art["id"], art["name"], tuple(Move(**move) for move in art["moves"]), tuple(combos))
