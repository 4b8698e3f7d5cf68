"""The cards, combos and decks of Fight Card!, and what is printed on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from games.fightcard.engine.json_shapes import FightCardArt, Level, MoveKind

STAR = "*"
ATTACK_DAMAGE = 1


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
    def label(self) -> str:
        return f"{self.level or ''} {self.kind}".strip().capitalize()

    @property
    def text(self) -> str:
        return {
            "attack": f"Deals {ATTACK_DAMAGE} unless it meets a {self.level} block or a dodge.",
            "block": f"Stops a {self.level} attack in this slot.",
            "dodge": "Avoids any attack in this slot.",
            "stackable": f"Adds {self.bonus} to the attack after it. If that fails, you deal 0.",
        }[self.kind]


@dataclass(frozen=True, slots=True)
class Combo:
    """A run of combo numbers that earns bonus damage when every attack in it lands."""

    name: str
    marks: tuple[str, ...]
    bonus: int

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

    @cached_property
    def by_id(self) -> Mapping[str, Move]:
        return {move.id: move for move in self.moves}

    def deck(self) -> list[str]:
        return [move.id for move in self.moves for _ in range(move.count)]


def art_from_json(art: FightCardArt) -> Art:
    combos = (Combo(combo["name"], tuple(combo["marks"]), combo["bonus"]) for combo in art["combos"])
    return Art(art["id"], art["name"], tuple(Move(**move) for move in art["moves"]), tuple(combos))
