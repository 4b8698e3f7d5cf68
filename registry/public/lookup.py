"""Finds the person or card at a public address."""

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from common.errors import NotFound
from registry.enums import Consent
from registry.models import Card, Profile
from registry.models.profiles import PROVEN, ProfileQuerySet


class Retired(NotFound):
    """The person or card was public once, and has been withdrawn."""

    status = 410
    code = "retired"


def listed_fighters() -> ProfileQuerySet:
    """Return the public profiles.

    On each, `cards.all()` gives the published cards, the Fighter card first.
    """
    cards = Card.objects.published().select_related("revision").order_by("-type")
    return Profile.objects.public().prefetch_related(Prefetch("cards", cards))


def published_cards() -> QuerySet[Card]:
    return Card.objects.published().select_related("revision", "profile")


def public_fighter(pk: int) -> Profile:
    """Return a public profile, or raise `Retired` or `NotFound`."""
    if profile := listed_fighters().filter(pk=pk).first():
        return profile
    if Profile.objects.current().filter(PROVEN, pk=pk, consent=Consent.WITHDRAWN).exists():
        raise Retired(
            _("This person has asked not to be shown. Their results stay on their opponents' records.")
        )
    raise NotFound(_("There is no such fighter, or nothing about them is verified yet."))


def public_card(card_id: str) -> Card:
    """Return a published card, or raise `Retired` or `NotFound`."""
    if card := published_cards().filter(pk=card_id).first():
        return card
    if Card.objects.filter(pk=card_id).exists():
        raise Retired(_("This card has been retired and can no longer go in a deck. Its past bouts stand."))
    raise NotFound(_("There is no such card."))
