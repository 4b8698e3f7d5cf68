"""The addresses of people's photos. A photo is public only while its card is."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.urls import reverse

from registry.models import Card


class Likeness(NamedTuple):
    name: str
    photo: str


def likenesses(card_ids: Iterable[str]) -> dict[str, Likeness]:
    """The name and photo that each of these people's cards has today, retired or not, in one query."""
    cards = Card.objects.filter(pk__in=list(card_ids)).select_related("profile")
    return {
        card.pk: Likeness(str(card), photo_url(card))
        for card in cards.only("name", "type", "published", "profile__photo")
    }


def photo_urls(card_ids: Iterable[str]) -> dict[str, str]:
    """The photo of each of these cards that has one, in one query."""
    return {card_id: likeness.photo for card_id, likeness in likenesses(card_ids).items() if likeness.photo}


def photo_url(card: Card) -> str:
    """Empty if the card has no photo. For a list, `select_related("profile")` first."""
    photo = card.profile.photo.name if card.published and card.profile else None
    if not photo:
        return ""
    return f"{reverse('registry:card_photo', args=[card.pk])}?v={sha256(photo.encode()).hexdigest()[:8]}"
