"""The template tags that let a form offer published decks, or a Fighter card."""

from django import template

from accounts.models import User
from common.errors import NotFound, Refused
from decks.models import Deck
from decks.services.editing import deck_from_parameter
from decks.services.legality import fighter_in_play
from decks.services.queries import decks_to_offer
from games.trading.cards import FighterCard

register = template.Library()


@register.simple_tag
def borrowed_deck(user: User | None, asked: str) -> Deck | None:
    """Return the deck with this id if it is somebody else's and published, and otherwise None."""
    try:
        deck = deck_from_parameter(user, asked)
    except NotFound:
        return None
    return deck if deck and deck.owner != user else None


@register.simple_tag
def published_decks(asked: str) -> list[Deck]:
    """Return the newest legal published decks, after the one with this id if it is among all such."""
    return [deck for deck in decks_to_offer(None, borrowed_deck(None, asked)) if deck.legal]


@register.simple_tag
def fighter_named(card_id: str) -> FighterCard | None:
    """Return the Fighter card in play with this id, or None."""
    try:
        return fighter_in_play(card_id) if card_id else None
    except Refused:
        return None
