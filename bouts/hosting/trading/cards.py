from dataclasses import replace
from functools import cached_property

from games.interface import Json
from games.trading.cards import Card, card_from_json, is_person
from registry.faces.portraits import Likeness, likenesses


class BoutCards:
    """A bout's cards as they were frozen, with people's names and photos as they are today.

    It knows both decks, so look up only ids that the viewer has been shown.
    """

    def __init__(self, setup: Json) -> None:
        decks = (line["card"] for deck in setup["decks"] for line in deck)
        self._frozen = {card["id"]: card for card in (*setup["events"], *setup["basics"], *decks)}
        self._read: dict[str, Card] = {}

    def __getitem__(self, id: str) -> Card:
        if id not in self._read:
            card = card_from_json(self._frozen[id])
            is_named = is_person(card) and id in self._people
            self._read[id] = replace(card, name=self._people[id].name) if is_named else card
        return self._read[id]

    def photo(self, id: str) -> str:
        return self._people[id].photo if id in self._people else ""

    @cached_property
    def _people(self) -> dict[str, Likeness]:
        return likenesses(id for id, card in self._frozen.items() if card.get("house") is False)
