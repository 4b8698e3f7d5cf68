"""Plays two decks against each other many times, for `simulate`, `balance` and the deck lab."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

from games.hosted import GAMES
from games.interface import Bot, Event, Json, State
from games.simulation import Played, play
from games.trading.cards import EventCard, card_to_json
from games.trading.cards.catalogue import catalogue
from games.trading.decks.deck import Deck
from games.trading.engine.setup import ParsedSetup, build_setup, draw_events, read_setup
from games.trading.engine.state import TradingState
from games.trading.enums import RuleSet
from games.trading.versions import RULES_VERSION


@dataclass(frozen=True)
class DeckMatchup:
    """Two decks, their bots and a rule set.

    It starts the same bouts as `build_setup` and `TradingGame.start`, but reads the decks only once.
    """

    game: ClassVar[str] = "trading"
    decks: Sequence[Deck]
    rules: RuleSet
    bots: Sequence[str | Bot] = ("novice", "novice")
    title: bool = False
    version: int = RULES_VERSION

    @cached_property
    def _setup(self) -> ParsedSetup:
        return read_setup(build_setup(self.decks, rules=self.rules, seed="", version=self.version))

    def start(self, seed: str, *, swapped: bool = False) -> tuple[State, list[Event]]:
        events = draw_events(self.rules, seed, self.version)
        kits = self._setup.kits[::-1] if swapped else self._setup.kits
        shown = [_events_json(self.version)[card.id] for card in events]
        bout = TradingState(ParsedSetup(self._setup.rulings, self.title, events, shown, kits), seed)
        return bout, bout.opening()

    def play(self, seed: str, *, swapped: bool = False) -> Played:
        """Play one bout. If swapped, the first deck and its bot take the blue corner."""
        bots = self.bots[::-1] if swapped else self.bots
        return play(GAMES[self.game], self.start(seed, swapped=swapped), bots, seed)


@cache
def _events_json(version: int) -> dict[str, Json]:
    cards = catalogue(version).values()
    return {card.id: card_to_json(card, version) for card in cards if isinstance(card, EventCard)}
