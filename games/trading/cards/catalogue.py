"""Reads every card that is not a real person from the files in `data/`."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import MappingProxyType

from games.trading.cards import Card, TechniqueCard, card_from_json
from games.trading.cards.people import card_purse, house_fighter
from games.trading.data_files import card_files, read_data
from games.trading.enums import CardType, Discipline, Tier
from games.trading.versions import RULES_VERSION


@cache
def catalogue(version: int = RULES_VERSION) -> Mapping[str, Card]:
    """Return the catalogue's cards as a rules version has them, by id."""
    cards: list[Card] = [house_fighter(discipline) for discipline in Discipline]
    for name in card_files():
        cards.extend(_read_cards(name, version))
    by_id = {card.id: card for card in cards}
    if len(by_id) != len(cards):
        raise ValueError("Two cards in the catalogue share an id.")
    return MappingProxyType(by_id)


@cache
def basic_moves(version: int = RULES_VERSION) -> tuple[TechniqueCard, ...]:
    """Return the free strike and guards that a fighter always has. They are in no deck."""
    return tuple(card for card in _read_cards("basics", version) if isinstance(card, TechniqueCard))


def _read_cards(name: str, version: int) -> Iterator[Card]:
    """Yield the cards of a file, which has a table for each under its id, and one of what all `share`."""
    tables = read_data(name, version)
    shared = tables.pop("share")
    for id, table in tables.items():
        data = {"id": id, **shared, **table}
        if data.get("disciplines") == "all":
            data["disciplines"] = list(Discipline)
        data.setdefault("purse", 0 if data["type"] == CardType.EVENT else card_purse(Tier(data["tier"])))
        yield card_from_json(data)
