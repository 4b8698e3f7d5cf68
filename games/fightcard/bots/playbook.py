"""Works out for the bots what each row of three cards can do, once, by the engine's own scoring."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

from games.dice import Dice
from games.fightcard.cards import Art, Move, art_from_json
from games.fightcard.engine.json_shapes import FightCardArt
from games.fightcard.engine.knockouts import Blows
from games.fightcard.engine.scoring import SLOTS, score
from games.interface import Json, Prompt

Cards = tuple[str, ...]
_EVERY_SLOT = 2**SLOTS - 1
_TAUNT_ODDS = 5


@dataclass(frozen=True, slots=True, eq=False)
class ScoredRow:
    """Three cards in order, with the damage that they deal against any defence.

    `attacks` and `guards` have a bit for each slot and level, so one row's `attacks` and the other's `guards`
    share a bit for each attack that is stopped.
    """

    cards: Cards
    attacks: int
    guards: int
    damage: tuple[int, ...]
    """The damage dealt, indexed by the bits of the attacks that are stopped."""
    blows: tuple[Blows, ...]
    """The same damage, slot by slot."""

    @property
    def unopposed(self) -> int:
        return self.damage[0]


class Playbook:
    """The scored rows of one art, each worked out when first needed and then kept."""

    def __init__(self, art: Art) -> None:
        self.art = art
        self._rows: dict[Cards, ScoredRow] = {}
        self._hardest: dict[Cards, list[ScoredRow]] = {}

    def row(self, cards: Cards) -> ScoredRow:
        if cards not in self._rows:
            self._rows[cards] = self._work_out(cards)
        return self._rows[cards]

    def rows(self, hand: Iterable[str]) -> list[ScoredRow]:
        """Return every different way to play a hand."""
        return [self.row(cards) for cards in dict.fromkeys(permutations(sorted(hand), SLOTS))]

    def hardest(self, hand: Iterable[str]) -> list[ScoredRow]:
        """Return the rows that would deal most if nothing were stopped, and of those the best guarded."""
        key = tuple(sorted(hand))
        if key not in self._hardest:
            self._hardest[key] = strongest(self.rows(key))
        return self._hardest[key]

    def _work_out(self, cards: Cards) -> ScoredRow:
        moves = [self.art.by_id[card] for card in cards]
        by_slots = [
            score(moves, [bool(stopped >> slot & 1) for slot in range(SLOTS)], self.art.combos).blows
            for stopped in range(2**SLOTS)
        ]
        blows = tuple(by_slots[(bits | bits >> SLOTS) & _EVERY_SLOT] for bits in range(4**SLOTS))
        return ScoredRow(
            cards, _bits(moves, {"attack"}), _bits(moves, {"block", "dodge"}), tuple(map(sum, blows)), blows
        )


def playbook(art: FightCardArt) -> Playbook:
    return _playbook(art_from_json(art))


def strongest(rows: Sequence[ScoredRow]) -> list[ScoredRow]:
    merits = [(row.unopposed, row.guards.bit_count()) for row in rows]
    best = max(merits)
    return [row for row, merit in zip(rows, merits, strict=True) if merit == best]


def cards_kept(hand: Iterable[str], row: ScoredRow) -> list[str]:
    """Return the cards that stay in the hand when this row is played."""
    left = list(hand)
    for card in row.cards:
        left.remove(card)
    return left


def as_action(row: ScoredRow, view: Json, prompt: Prompt, dice: Dice) -> Json:
    """Return the action that plays this row, with a taunt on the first turn and now and then after.

    The taunt never depends on the cards, so it gives nothing away.
    """
    if view["turn"] > 1 and dice.below(_TAUNT_ODDS):
        return {"cards": list(row.cards)}
    return {"cards": list(row.cards), "taunt": dice.pick(prompt.choices["taunts"])["id"]}


@lru_cache(maxsize=16)
def _playbook(art: Art) -> Playbook:
    return Playbook(art)


def _bits(moves: Sequence[Move], kinds: set[str]) -> int:
    levels = {"high": 1, "low": 1 << SLOTS, None: 1 | 1 << SLOTS}
    return sum(levels[move.level] << slot for slot, move in enumerate(moves) if move.kind in kinds)
