"""Looks up cards in the form that decks and bouts need. Each function makes one query at most."""

from collections.abc import Iterable

from games.text import fold
from games.trading import cards as engine
from games.trading.cards.catalogue import catalogue
from registry.models import Card


def playable_cards(ids: Iterable[str]) -> dict[str, engine.Card]:
    """Return each of these cards at its newest revision, by id. Unknown and retired ids are left out."""
    wanted = set(ids)
    cards = {id: catalogue()[id] for id in wanted if id in catalogue()}
    people = Card.objects.published().filter(id__in=wanted - cards.keys()).select_related("revision")
    return cards | {card.id: card.playable() for card in people}


def revision_ids(card_ids: Iterable[str]) -> dict[str, int]:
    """Return the primary key of the newest revision of each of these that is a person's published card."""
    cards = Card.objects.published().filter(id__in=set(card_ids) - catalogue().keys())
    return dict(cards.values_list("id", "revision_id"))


def cards_named(names: Iterable[str]) -> dict[str, list[engine.Card]]:
    """Return the published cards that have each name, keyed by the folded name.

    A name that no card has is left out.
    """
    cards = Card.objects.published().filter(search_name__in={fold(name) for name in names})
    found: dict[str, list[engine.Card]] = {}
    for card in cards.select_related("revision").order_by("id"):
        found.setdefault(card.search_name, []).append(card.playable())
    return found


def card_names(ids: Iterable[str]) -> dict[str, str]:
    """Return the name to show today for each card of a past bout. A retired card gets a neutral name."""
    wanted = set(ids)
    names = {id: catalogue()[id].name for id in wanted if id in catalogue()}
    others = Card.objects.filter(id__in=wanted - names.keys()).only("name", "type")
    return names | {card.id: str(card) for card in others}
