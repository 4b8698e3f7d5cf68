"""Two decks played against each other many times, for `simulate`, `balance` and the deck lab."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import ClassVar

from games.hosted import GAMES
from games.interface import Bot, Event, Json, State
from games.simulation import Played, play
from games.trading.bout import Bout
from games.trading.cards import EventCard, card_to_json
from games.trading.catalogue import basic_moves, catalogue
from games.trading.deck import Deck
from games.trading.kit import Kit
from games.trading.setup import Terms, draw_events
from games.trading.tuning import tuning
from games.trading.words import RuleSet


@dataclass(frozen=True)
class Matchup:
    """Starts the same bouts as `build_setup` and `TradingGame.start`, but reads the decks only once."""

    game: ClassVar[str] = "trading"
    decks: Sequence[Deck]
    rules: RuleSet
    bots: Sequence[str | Bot] = ("novice", "novice")
    title: bool = False

    @cached_property
    def _kits(self) -> list[Kit]:
        return [Kit(deck, basic_moves(), self.rules, tuning()) for deck in self.decks]

    def start(self, seed: str, *, swapped: bool = False) -> tuple[State, list[Event]]:
        events = draw_events(self.rules, seed)
        kits = self._kits[::-1] if swapped else self._kits
        shown = [_events_json()[card.id] for card in events]
        bout = Bout(Terms(self.rules, self.title, tuning(), events, shown, kits), seed)
        return bout, bout.opening()

    def play(self, seed: str, *, swapped: bool = False) -> Played:
        """One bout. If swapped, the first deck and its bot take the blue corner."""
        bots = self.bots[::-1] if swapped else self.bots
        return play(GAMES[self.game], self.start(seed, swapped=swapped), bots, seed)


@cache
def _events_json() -> dict[str, Json]:
    return {id: card_to_json(card) for id, card in catalogue().items() if isinstance(card, EventCard)}


@dataclass(slots=True)
class Trial:
    """How the first deck did. Every figure is a count, so the trials of several chunks simply add up."""

    bouts: int = 0
    wins: int = 0
    draws: int = 0
    won_by: Counter[str] = field(default_factory=Counter)
    lost_by: Counter[str] = field(default_factory=Counter)
    drew_by: Counter[str] = field(default_factory=Counter)
    """These three count endings."""
    drawn: Counter[str] = field(default_factory=Counter)
    """For each card id, the bouts in which it reached the hand."""
    drawn_wins: Counter[str] = field(default_factory=Counter)
    played: Counter[str] = field(default_factory=Counter)
    """For each card id, the bouts in which it was played."""
    played_wins: Counter[str] = field(default_factory=Counter)


def run_trial(
    deck: Deck,
    opponent: Deck,
    *,
    rules: RuleSet,
    bots: Sequence[str] = ("novice", "novice"),
    title: bool = False,
    seed: str,
    numbers: range,
) -> Trial:
    """Play the bouts with these numbers. The deck is red in the even ones and blue in the odd."""
    matchup = Matchup((deck, opponent), RuleSet(rules), bots, title)
    trial = Trial()
    for number in numbers:
        seat = number % 2
        bout = matchup.play(f"{seed}/{number}", swapped=bool(seat))
        drawn, played = _cards_used(bout.events, seat)
        trial.bouts += 1
        trial.drawn.update(drawn)
        trial.played.update(played & drawn)
        if bout.winner == seat:
            trial.wins += 1
            trial.won_by[bout.outcome.ending] += 1
            trial.drawn_wins.update(drawn)
            trial.played_wins.update(played & drawn)
        elif bout.winner is None:
            trial.draws += 1
            trial.drew_by[bout.outcome.ending] += 1
        else:
            trial.lost_by[bout.outcome.ending] += 1
    return trial


def _cards_used(events: Sequence[Event], seat: int) -> tuple[set[str], set[str]]:
    drawn: set[str] = set()
    played: set[str] = set()
    for event in events:
        if event.kind == "hand" and event.data["seat"] == seat:
            drawn.update(event.data["cards"])
        elif event.kind == "reveal":
            choice = event.data["choices"][seat]
            played.update(c["card"] for c in (choice["attack"], choice["defence"], *choice["training"]) if c)
    return drawn, played
