from dataclasses import dataclass, replace

from games.interface import Json
from games.trading.cards import Card, card_from_json, is_person
from registry.faces.portraits import photo_urls
from registry.playable import card_names


@dataclass(frozen=True)
class BoutCards:
    """A bout's cards as they were frozen, with people's names and photos as they are today.

    It knows both decks, so look up only ids that the viewer has been shown.
    """

    by_id: dict[str, Card]
    photos: dict[str, str]

    @classmethod
    def of(cls, setup: Json) -> "BoutCards":
        frozen = [
            *setup["events"],
            *setup["basics"],
            *(line["card"] for deck in setup["decks"] for line in deck),
        ]
        cards = {card.id: card for card in map(card_from_json, frozen)}
        people = [card.id for card in cards.values() if is_person(card)]
        for id, name in card_names(people).items():
            cards[id] = replace(cards[id], name=name)
        return cls(cards, photo_urls(people))

    def __getitem__(self, id: str) -> Card:
        return self.by_id[id]
