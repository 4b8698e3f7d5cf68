"""Looks up the cards of one bout of the trading game, in order to draw them."""

from dataclasses import replace
from functools import lru_cache

from django.utils.functional import cached_property

from bouts.live.setup_cache import SETUPS_KEPT, stored_setup
from bouts.models import Bout
from bouts.services.access import Viewpoint
from games.interface import Json
from games.trading.cards import Card, card_from_json, is_person
from registry.card_art.photo_urls import NameAndPhoto, Portrait, names_and_photos


class BoutCards:
    """A bout's cards as they were frozen, with people's names and photos as they are today.

    It knows both decks, so look up only ids that the viewer has been shown.
    """

    def __init__(self, bout: Bout) -> None:
        self._frozen = _frozen_cards(bout.pk, bout.invite)
        self.tuning: Json = stored_setup(bout.pk, bout.invite)["tuning"]

    def __getitem__(self, id: str) -> Card:
        card = self._frozen[id]
        return replace(card, name=self._people[id].name) if is_person(card) and id in self._people else card

    def frozen(self, id: str) -> Card:
        """Return a card without looking up the name of a person on it."""
        return self._frozen[id]

    def photo(self, id: str) -> Portrait:
        return self._people[id].photo if id in self._people else ""

    @cached_property
    def _people(self) -> dict[str, NameAndPhoto]:
        return names_and_photos(id for id, card in self._frozen.items() if is_person(card))


def cards_of(viewpoint: Viewpoint) -> BoutCards:
    """Return the bout's cards, whose people are looked up once however many parts of a page name them."""
    cards: BoutCards = viewpoint.memo.get("cards") or viewpoint.memo.setdefault(
        "cards", BoutCards(viewpoint.bout)
    )
    return cards


@lru_cache(SETUPS_KEPT)
def _frozen_cards(bout_id: int, invite: str) -> dict[str, Card]:
    setup = stored_setup(bout_id, invite)
    decks = (line["card"] for deck in setup["decks"] for line in deck)
    return {card["id"]: card_from_json(card) for card in (*setup["events"], *setup["basics"], *decks)}
