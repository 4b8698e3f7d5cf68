"""What the conformance suite needs to know about each game. A new game adds one entry to SAMPLES."""

from collections.abc import Callable
from dataclasses import dataclass

from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck
from games.trading.engine.setup import build_setup
from games.trading.enums import Discipline, RuleSet
from tests.games.fightcard import sample as fightcard
from tests.games.fisto import sample as fisto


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


def trading_setups():
    pairs = [
        (Discipline.MUAY_THAI, Discipline.TAEKWONDO, RuleSet.STRIKING),
        (Discipline.BJJ, Discipline.WRESTLING, RuleSet.MMA),
        (Discipline.JUDO, Discipline.MMA, RuleSet.MMA),
        (Discipline.BOXING, Discipline.KICKBOXING, RuleSet.BOXING),
        (Discipline.KYOKUSHIN, Discipline.BJJ, RuleSet.KYOKUSHIN),
        (Discipline.LETHWEI, Discipline.JUDO, RuleSet.LETHWEI),
    ]
    setups = [
        build_setup([starter_deck(red), starter_deck(blue)], rules=rules, title=number == 2, seed=str(number))
        for number, (red, blue, rules) in enumerate(pairs)
    ]
    boxing = starter_deck(Discipline.BOXING)
    drills = [card for card in boxing.fight_cards if card.type == "training"]
    runs_dry = Deck((boxing.fighter, *drills * 2))
    return [*setups, build_setup([runs_dry, boxing], seed="dry")]


def trading_cards(bout):
    return [
        (side.seat, move.id)
        for side in bout.sides
        for move in (*side.hand, *side.pile, *side.discards, *side.spent)
    ]


def trading_scramble(bout, seat, dice):
    side = bout.sides[seat]
    held = len(side.hand)
    cards = side.hand + side.pile
    dice.shuffle(cards)
    side.hand, side.pile = cards[:held], cards[held:]


def trading_quiet_actions(bout):
    """The basic moves, for whoever has yet to choose."""
    action = {"attack": "basic-strike", "defence": "basic-guard-middle"} if bout.phase == "exchange" else {}
    return [(seat, action) for seat in bout.waiting()]


SAMPLES = {
    "trading": Sample(trading_setups, trading_cards, trading_scramble, trading_quiet_actions),
    "fightcard": Sample(fightcard.setups, fightcard.cards, fightcard.scramble, fightcard.quiet_actions),
    "fisto": Sample(fisto.setups, fisto.cards, fisto.scramble, fisto.quiet_actions),
}
