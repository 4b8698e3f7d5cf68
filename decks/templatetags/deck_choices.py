"""The template tag that lets a form offer somebody else's published deck."""

from django import template

from accounts.models import User
from common.errors import NotFound
from decks.models import Deck
from decks.services.editing import deck_from_parameter

register = template.Library()


@register.simple_tag
def borrowed_deck(user: User, asked: str) -> Deck | None:
    """Return the deck with this id if it is somebody else's and published, and otherwise None."""
    try:
        deck = deck_from_parameter(user, asked)
    except NotFound:
        return None
    return deck if deck and deck.owner_id != user.pk else None
