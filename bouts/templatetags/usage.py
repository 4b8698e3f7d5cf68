"""The template tags that show how often people play a card or a published deck, and win with it."""

from typing import Any

from django import template

from bouts.games.trading import usage
from decks.models import Deck

register = template.Library()


@register.inclusion_tag("bouts/usage.html")
def card_usage(card_id: str) -> dict[str, Any]:
    return {"usage": usage.of_card(card_id), "enough": usage.ENOUGH_FOR_A_RATE}


@register.inclusion_tag("bouts/usage.html")
def deck_usage(deck: Deck) -> dict[str, Any]:
    return {"usage": usage.of_deck(deck), "enough": usage.ENOUGH_FOR_A_RATE, "is_deck": True}
