"""Plays two decks against each other many times, for `simulate`, `balance` and the deck lab."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import ClassVar

from games.hosted import GAMES
from games.interface import Bot, Event, Json, State
from games.simulation import Played, play
from games.trading.cards import EventCard, card_to_json
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.decks.deck import Deck
from games.trading.engine.prepared_deck import PreparedDeck
from games.trading.engine.setup import ParsedSetup, draw_events
from games.trading.engine.state import TradingState
from games.trading.engine.tuning import Tuning, tuning
from games.trading.enums import RuleSet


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

    @cached_property
    def _kits(self) -> list[PreparedDeck]:
        return [_prepared_deck(deck, self.rules, tuning()) for deck in self.decks]

    def start(self, seed: str, *, swapped: bool = False) -> tuple[State, list[Event]]:
        events = draw_events(self.rules, seed)
        kits = self._kits[::-1] if swapped else self._kits
        shown = [_events_json()[card.id] for card in events]
        bout = TradingState(ParsedSetup(self.rules, self.title, tuning(), events, shown, kits), seed)
        return bout, bout.opening()

    def play(self, seed: str, *, swapped: bool = False) -> Played:
        """Play one bout. If swapped, the first deck and its bot take the blue corner."""
        bots = self.bots[::-1] if swapped else self.bots
        return play(GAMES[self.game], self.start(seed, swapped=swapped), bots, seed)


@lru_cache(32)
def _prepared_deck(deck: Deck, rules: RuleSet, numbers: Tuning) -> PreparedDeck:
    """Return a prepared deck, from a cache.

    Another process is sent the matchup anew with each batch, and would otherwise work out every prompt again.
    """
    return PreparedDeck(deck, basic_moves(), rules, numbers)


@cache
def _events_json() -> dict[str, Json]:
    return {id: card_to_json(card) for id, card in catalogue().items() if isinstance(card, EventCard)}
