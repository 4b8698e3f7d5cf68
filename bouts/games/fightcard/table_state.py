"""Works out what lies on a Fight Card! table at one moment, from the events so far and nothing else."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext_noop, pgettext

from bouts.presenters import CORNERS
from games.fightcard.cards import Art, Move, art_from_json
from games.fightcard.engine.knockouts import knockout_rule
from games.fightcard.engine.scoring import SLOTS
from games.interface import Event, Json
from games.translation import Translated, card_name

_STAMPS = Translated(
    {
        "landed": gettext_noop("Hit for %(damage)s"),
        "late": gettext_noop("Too late"),
        "blocked": gettext_noop("Blocked"),
        "dodged": gettext_noop("Dodged"),
        "stacked": gettext_noop("Stacked"),
        "wasted": gettext_noop("Wasted"),
        "held": gettext_noop("Stopped it"),
        "idle": gettext_noop("No use"),
    }
)


@dataclass
class RevealedCard:
    """A card that has been turned over, and what came of it. `stamp` says that in a word or two."""

    move: Move
    result: str
    stamp: str
    in_combo: bool = False


@dataclass
class PlayerHalf:
    """One player's half of the table. Its row, combo and damage are those of the latest reveal."""

    number: int
    art: Art
    healths: list[int]
    """The player's health at the start, and after each turn."""
    pile: int = 0
    hand: list[Move] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    row: list[RevealedCard] = field(default_factory=list)
    taunt: str = ""
    combo: Json | None = None
    spoilt: bool = False
    is_out: bool = False
    dealt: int | None = None
    """The damage that the row dealt, or None until all three cards are turned over."""

    @property
    def corner(self) -> str:
        return CORNERS[self.number]

    @property
    def health(self) -> int:
        return self.healths[-1]

    @property
    def health_before(self) -> int:
        return self.health if self.dealt is None else self.healths[-2]

    @property
    def slots(self) -> list[RevealedCard | None]:
        return [*self.row, *[None] * (SLOTS - len(self.row))]

    @property
    def unseen(self) -> list[tuple[Move, int]]:
        """Each card of the art, with how many copies are still in the hand or the pile."""
        gone = Counter(self.discards)
        return [(move, move.count - gone[move.id]) for move in self.art.moves]


class TableState:
    """Both halves of the table, as these events leave them."""

    def __init__(self, events: Sequence[Event]) -> None:
        opening = events[0].data
        self.full_health: int = opening["health"]
        self._knockouts = knockout_rule(opening.get("version", 1))
        self.halves = [
            PlayerHalf(seat, art_from_json(art), [self.full_health])
            for seat, art in enumerate(opening["arts"])
        ]
        self.turn = 0
        self.revealed_turn = 0
        self.reveal: list[Event] = []
        """The events of the latest turn whose cards have begun to turn over."""
        for event in events[1:]:
            self._apply(event)

    @property
    def points(self) -> range:
        return range(self.full_health, 0, -1)

    @property
    def history(self) -> list[tuple[int, ...]]:
        return list(zip(*(half.healths for half in self.halves), strict=True))

    def _apply(self, event: Event) -> None:
        data = event.data
        if event.kind == "turn":
            self.turn = data["turn"]
            for half, pile in zip(self.halves, data["piles"], strict=True):
                half.pile = pile
        elif event.kind == "shuffle":
            self.halves[data["seat"]].discards = []
        elif event.kind == "hand":
            half = self.halves[data["seat"]]
            half.hand = [half.art.by_id[card] for card in data["cards"]]
        elif event.kind != "end":
            if self.revealed_turn < self.turn:
                self._clear()
            self.reveal.append(event)
            self._turn_over(event.kind, data)

    def _clear(self) -> None:
        self.revealed_turn, self.reveal = self.turn, []
        for half in self.halves:
            half.row, half.taunt, half.combo, half.spoilt, half.dealt = [], "", None, False, None

    def _turn_over(self, kind: str, data: Json) -> None:
        if kind == "slot":
            for half, play in zip(self.halves, data["plays"], strict=True):
                stamp = _STAMPS[play["result"]] % play
                half.row.append(RevealedCard(half.art.by_id[play["card"]], play["result"], stamp))
        elif kind == "damage":
            for half, dealt, health in zip(self.halves, data["dealt"], data["health"], strict=True):
                half.dealt = dealt
                half.is_out = self._knockouts.is_out(health, data["health"][1 - half.number])
                half.healths.append(max(health, 0))
                half.discards += [play.move.id for play in half.row]
        elif kind == "taunt":
            self.halves[data["seat"]].taunt = pgettext("taunt", data["text"])
        elif kind == "spoilt":
            self.halves[data["seat"]].spoilt = True
        elif kind == "combo":
            half = self.halves[data["seat"]]
            half.combo = {**data, "name": card_name(data["name"])}
            for play in half.row[data["slot"] :][: len(data["marks"])]:
                play.in_combo = True
