"""Gives any Fighter a legal deck, for a player or a bot who has built none."""

from games.trading.cards import FighterCard
from games.trading.decks.completion import complete
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck, starters_under
from games.trading.enums import RuleSet


def deck_led_by(fighter: FighterCard, rules: RuleSet | None = None) -> Deck:
    """Return the starter of the Fighter's first discipline that suits the rules, with them at its head.

    If no such starter suits, the deck is built afresh from cards that the rules allow.
    """
    for discipline in fighter.disciplines:
        if rules is None or discipline in starters_under(rules):
            return starter_deck(discipline).with_fighter(fighter)
    return Deck((fighter, *complete([fighter], rules)))
