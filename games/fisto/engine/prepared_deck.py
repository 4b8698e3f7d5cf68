"""Works out once what the engine keeps asking of a deck."""

from collections.abc import Sequence
from functools import cache

from games.fisto.cards import Cards, catalogue, read_cards
from games.interface import Json


class PreparedDeck:
    """A deck's cards, in the forms that a table needs. Games share one, so nothing may change it."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.places = {card: number for number, card in enumerate(cards)}
        self.copies = [card.id for card in cards.values() for _ in range(card.count)]
        fistoes = [card for card in cards.values() if card.type == "fisto"]
        self.strongest_fisto = max(fistoes, key=lambda card: card.level).id
        self.of_types = cache(self._of_types)

    def _of_types(self, *types: str) -> frozenset[str]:
        return frozenset(card.id for card in self.cards.values() if card.type in types)


def prepared_deck(rows: Sequence[Json]) -> PreparedDeck:
    cards = read_cards(rows)
    return _todays_deck() if cards is catalogue() else PreparedDeck(cards)


@cache
def _todays_deck() -> PreparedDeck:
    return PreparedDeck(catalogue())
