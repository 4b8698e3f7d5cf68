"""What the conformance suite needs to know about each game. A new game adds one entry to SAMPLES."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.games.fightcard import sample as fightcard
from tests.games.fisto import sample as fisto
from tests.games.trading import sample as trading


@dataclass(frozen=True)
class Sample:
    setups: Callable
    """() -> setups that between them reach all of the rules."""
    cards: Callable
    """(state) -> every card in the game, wherever it is, as values that can be sorted."""
    scramble: Callable
    """(state, seat, dice) changes, in place, the cards that only this seat or nobody can see."""
    quiet_actions: Callable
    """(state) -> (seat, action) pairs to play next that stay legal, and show nothing, after a scramble."""


SAMPLES = {
    "trading": Sample(trading.setups, trading.cards, trading.scramble, trading.quiet_actions),
    "fightcard": Sample(fightcard.setups, fightcard.cards, fightcard.scramble, fightcard.quiet_actions),
    "fisto": Sample(fisto.setups, fisto.cards, fisto.scramble, fisto.quiet_actions),
}
