"""Decks for tests, made from whatever the catalogue holds today."""

from collections import Counter

from decks.services.editing import create_deck, starter_ids
from games.trading.cards import FightCard
from games.trading.cards.catalogue import catalogue
from games.trading.decks.rules import FIGHT_CARDS, STANDARD
from games.trading.enums import Discipline


def make_deck(user, discipline="boxing", *, name="Test deck", fighter=None, published=False):
    """Store a legal starter deck. `fighter` is the id of a card to take the house fighter's place."""
    house, *rest = starter_ids(Discipline(discipline))
    return create_deck(user, name, [fighter or house, *rest], published=published)


def cards_of(card_type):
    return [card for card in catalogue().values() if card.type == card_type]


def fight_cards_costing(purse):
    """Choose thirty fight cards, within the copy limit, that cost exactly this much."""
    pool = [card for card in catalogue().values() if isinstance(card, FightCard)]
    chosen = []
    for left in range(FIGHT_CARDS, 0, -1):
        price = (purse - sum(card.purse for card in chosen)) // left
        held = Counter(chosen)
        chosen.append(next(card for card in pool if card.purse == price and held[card] < STANDARD.copies))
    return chosen
