"""Says how far each person on a roster is from their card, and what their gym may see of them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, TextChoices
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from common.web.links import public_url
from registry.enums import WAITING, Consent, Status
from registry.models import CAREER_PARTS, Membership, Organisation


class Stage(TextChoices):
    ASKED = "asked", _("Asks to join")
    INVITED = "invited", _("Invited")
    NEEDS_CONSENT = "needs_consent", _("Needs consent")
    IN_REVIEW = "in_review", _("With the reviewer")
    NEEDS_RECORD = "needs_record", _("Needs a record")
    NO_CARD = "no_card", _("No card")
    HAS_CARD = "has_card", _("Has a card")


class RosterLine(NamedTuple):
    """One person, as their gym's managers see them."""

    place: Membership
    stage: Stage
    waiting: int
    """How many parts of their career wait for review. It is 0 for somebody who is only invited."""
    turned_down: int

    @property
    def name(self) -> str:
        profile = self.place.profile
        return profile.public_name if self.place.status == Membership.Status.INVITED else profile.name

    @property
    def consent_link(self) -> str:
        """Return the address in their QR code, or "" if they have an account and need none."""
        if self.place.profile.keeper_id:
            return ""
        return public_url(reverse("registry:roster_consent", args=[self.place.code]))


def roster_of(gym: Organisation) -> list[RosterLine]:
    """Return everybody on the roster or waiting to be, by name."""
    return lines_for(gym.memberships.open().select_related("profile").order_by("profile__search_name", "pk"))


def lines_for(places: Iterable[Membership]) -> list[RosterLine]:
    """Return a line for each place, in the same number of queries however many there are."""
    places = list(places)
    joined = [place.profile_id for place in places if place.is_joined]
    waiting, turned_down = Counter[int](), Counter[int]()
    for model in CAREER_PARTS:
        side = model.sides[0]
        rows = model.objects.live().filter(**{f"{side}__in": joined}).exclude(status=Status.VERIFIED)
        for pk, status, count in rows.values_list(side, "status").annotate(Count("pk")):
            waiting[pk] += count * (status in WAITING)
            turned_down[pk] += count * (status in (Status.REJECTED, Status.REVOKED))
    return [
        RosterLine(place, _stage(place, waiting[pk]), waiting[pk], turned_down[pk])
        for place in places
        for pk in [place.profile_id]
    ]


def _stage(place: Membership, waiting: int) -> Stage:
    profile = place.profile
    if place.status == Membership.Status.ASKED:
        return Stage.ASKED
    if place.awaits_its_person and profile.keeper_id:
        return Stage.INVITED
    if place.wants_consent:
        return Stage.NEEDS_CONSENT
    if not place.confirmed_at:
        return Stage.IN_REVIEW
    if profile.has_card:
        return Stage.HAS_CARD
    if profile.consent != Consent.GIVEN or not profile.listed or not profile.identity_verified:
        return Stage.NO_CARD
    return Stage.IN_REVIEW if waiting else Stage.NEEDS_RECORD
