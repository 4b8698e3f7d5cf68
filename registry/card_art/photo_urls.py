"""Gives the URLs of people's photos. A photo is public only while its card is."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.urls import reverse

from registry.models import Card


class NameAndPhoto(NamedTuple):
    name: str
    photo: str


def names_and_photos(card_ids: Iterable[str]) -> dict[str, NameAndPhoto]:
    """Return the name and photo URL that each of these people's cards has today, in one query.

    Retired cards are included.
    """
    if not (ids := list(card_ids)):
        return {}
    cards = Card.objects.filter(pk__in=ids).select_related("profile")
    shown = cards.only("name", "type", "published", "profile__photo")
    return {card.pk: NameAndPhoto(str(card), photo_url(card)) for card in shown}


def photo_urls(card_ids: Iterable[str]) -> dict[str, str]:
    """Return the photo URL of each of these cards that has one, in one query."""
    return {
        card_id: likeness.photo for card_id, likeness in names_and_photos(card_ids).items() if likeness.photo
    }


def photo_url(card: Card) -> str:
    """Return the URL of a card's photo, or "" if it has none.

    For a list, `select_related("profile")` first.
    """
    photo = card.profile.photo.name if card.published and card.profile else None
    if not photo:
        return ""
    return f"{reverse('registry:card_photo', args=[card.pk])}?v={sha256(photo.encode()).hexdigest()[:8]}"
