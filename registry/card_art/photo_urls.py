"""Gives what stands for a person on their card: their photo's URL, or the drawing that they chose.

Either is public only while the card is.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.urls import reverse

from common.db.plain_sql import Columns, places_for, select
from registry.card_art.looks import Look
from registry.models import Card, Profile

Portrait = str | Look
"""A photo's URL, or a look, or "" for the card's usual drawing. The `card` tag takes any as `photo`."""

_CARD = Columns(Card, only={"id", "name", "type", "published", "profile"})
_PROFILE = Columns(Profile, only={"id", "photo", "photo_hidden", "protection", *Look._fields})
# Every update of a table asks this, so it is plain SQL.
_CARDS = f"""
    SELECT {_CARD}, {_PROFILE}
    FROM registry_card LEFT JOIN registry_profile ON registry_profile.id = registry_card.profile_id
"""


class NameAndPhoto(NamedTuple):
    name: str
    photo: Portrait


def names_and_photos(card_ids: Iterable[str]) -> dict[str, NameAndPhoto]:
    """Return the name and portrait that each of these people's cards has today, in one query.

    Retired cards are included.
    """
    if not (ids := list(card_ids)):
        return {}
    found = {}
    for row in select(f"{_CARDS} WHERE registry_card.id IN ({places_for(ids)})", *ids):
        card = _CARD.load(row)
        if card.profile_id:
            card.profile = _PROFILE.load(row, len(_CARD))
        found[card.pk] = NameAndPhoto(str(card), portrait(card))
    return found


def portraits(card_ids: Iterable[str]) -> dict[str, Portrait]:
    """Return the portrait of each of these cards that has a photo or a chosen look, in one query."""
    return {card_id: each.photo for card_id, each in names_and_photos(card_ids).items() if each.photo}


def photo_urls(card_ids: Iterable[str]) -> dict[str, str]:
    """Return the photo URL of each of these cards that has one, in one query."""
    return {card_id: each for card_id, each in portraits(card_ids).items() if isinstance(each, str)}


def portrait(card: Card) -> Portrait:
    """Return a card's portrait. For a list, `select_related("profile")` first."""
    if not (card.published and card.profile):
        return ""
    look = card.profile.look
    return photo_url(card) or (look if any(look) else "")


def photo_url(card: Card) -> str:
    """Return the URL of a card's photo, or "" if it has none.

    For a list, `select_related("profile")` first.
    """
    photo = card.profile.public_photo if card.published and card.profile else None
    if not photo:
        return ""
    return f"{reverse('registry:card_photo', args=[card.pk])}?v={sha256(photo.encode()).hexdigest()[:8]}"
