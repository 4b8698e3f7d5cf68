"""The template tags that show how often people play a card or a published deck, and win with it."""

from typing import Any

from django import template

from bouts.games.trading.usage import counts
from decks.models import Deck
from games.trading.cards.catalogue import catalogue

register = template.Library()


@register.inclusion_tag("bouts/trading/usage.html")
def card_usage(card_id: str) -> dict[str, Any]:
    is_person = card_id not in catalogue()
    return {"usage": counts.of_card(card_id), "enough": counts.ENOUGH_FOR_A_RATE, "is_person": is_person}


@register.inclusion_tag("bouts/trading/usage.html")
def deck_usage(deck: Deck) -> dict[str, Any]:
    return {"usage": counts.of_deck(deck), "enough": counts.ENOUGH_FOR_A_RATE, "is_deck": True}
