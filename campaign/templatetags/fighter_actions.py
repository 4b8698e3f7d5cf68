"""The template tag that offers what a player can do with a Fighter card, and a filter for whether to."""

from typing import Any

from django import template
from django.template import Context

from bouts.games.trading.bot_decks import may_be_fought
from games.trading.cards import Card, FighterCard

register = template.Library()
register.filter(may_be_fought)


@register.inclusion_tag("campaign/parts/fighter_actions.html", takes_context=True)
def fighter_actions(context: Context, card: Card) -> dict[str, Any]:
    """Draw the buttons for a card that is in play, or nothing if it is not a Fighter."""
    if not isinstance(card, FighterCard):
        return {}
    return {"card": card, "may_fight": may_be_fought(card.id), "request": context["request"]}
