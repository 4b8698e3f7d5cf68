"""A ready-made deck for each discipline, led by its house fighter."""

from functools import cache

from games.trading.catalogue import catalogue
from games.trading.data_files import read_data
from games.trading.deck import Deck
from games.trading.people import house_fighter
from games.trading.words import Discipline


@cache
def starter_deck(discipline: Discipline) -> Deck:
    """A legal deck with enough Purse to spare for a World Champion to lead it."""
    counts = read_data("starters")[discipline]
    cards = (catalogue()[id] for id, count in counts.items() for _ in range(count))
    return Deck((house_fighter(Discipline(discipline)), *cards))
