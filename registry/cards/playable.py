"""Cards as decks and bouts need them. Each function makes one query at most."""

from collections.abc import Iterable

from games.text import fold
from games.trading import cards as engine
from games.trading.cards.catalogue import catalogue
from registry.models import Card


def playable_cards(ids: Iterable[str]) -> dict[str, engine.Card]:
    """Each card at its newest revision. Unknown and retired ids are absent."""
    wanted = set(ids)
    cards = {id: catalogue()[id] for id in wanted if id in catalogue()}
    people = Card.objects.published().filter(id__in=wanted - cards.keys()).select_related("revision")
    return cards | {card.id: card.playable() for card in people}


def revision_ids(card_ids: Iterable[str]) -> dict[str, int]:
    """The primary key of the newest revision of each published card of a person."""
    cards = Card.objects.published().filter(id__in=set(card_ids) - catalogue().keys())
    return dict(cards.values_list("id", "revision_id"))


def cards_named(names: Iterable[str]) -> dict[str, list[engine.Card]]:
    """The published cards of each name, under its folded form. A name that no card has is absent."""
    cards = Card.objects.published().filter(search_name__in={fold(name) for name in names})
    found: dict[str, list[engine.Card]] = {}
    for card in cards.select_related("revision").order_by("id"):
        found.setdefault(card.search_name, []).append(card.playable())
    return found


def card_names(ids: Iterable[str]) -> dict[str, str]:
    """The name to show today for cards of past bouts. A retired card has a neutral one."""
    wanted = set(ids)
    names = {id: catalogue()[id].name for id in wanted if id in catalogue()}
    others = Card.objects.filter(id__in=wanted - names.keys()).only("name", "type")
    return names | {card.id: str(card) for card in others}
