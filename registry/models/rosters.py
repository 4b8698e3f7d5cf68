"""The models for a person's place on a gym's roster, and for a spreadsheet that is on its way to one."""

import secrets
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from registry.enums import Status
from registry.models.imports import shown_source_name
from registry.models.organisations import Organisation
from registry.models.profiles import Profile
from registry.models.submissions import Evidence


def new_key() -> str:
    return secrets.token_urlsafe(16)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def open(self) -> Self:
        """Return the places that are taken, offered or asked for."""
        return self.exclude(status=Membership.Status.ENDED)

    def joined(self) -> Self:
        return self.filter(status=Membership.Status.JOINED)

    def in_force(self) -> Self:
        """Return the places that let a gym's managers see private details and act for the person."""
        return self.joined().filter(gym__status__in=[Status.PENDING, Status.VERIFIED])

    def settled(self) -> Self:
        """Return the places at verified gyms that both sides have agreed to, beyond doubt.

        Before showing one to the public, ask also what the public may see of the person.
        """
        return self.joined().filter(gym__status=Status.VERIFIED, confirmed_at__isnull=False)

    def for_review(self) -> Self:
        """Return the places whose consent waits for a reviewer."""
        consented = self.open().filter(consented_at__isnull=False, confirmed_at=None)
        return consented.filter(profile__owner=None, profile__registrant=None)

    def on_the_gyms_word(self) -> Self:
        """Return the places of people whom a gym has entered, and no reviewer has yet confirmed."""
        return self.joined().filter(made_profile=True, confirmed_at=None, profile__identity_verified=False)


class Membership(models.Model):
    """A person's place on a gym's roster. It is the link from a profile to its gym."""

    class Status(models.TextChoices):
        INVITED = "invited", _("Invited by the gym")
        ASKED = "asked", _("Asked to join")
        JOINED = "joined", _("On the roster")
        ENDED = "ended", _("Ended")

    class ConsentBy(models.TextChoices):
        PHONE = "phone", _("By QR code")
        FORM = "form", _("By signed form")
        ACCOUNT = "account", _("From their own account")

    gym = models.ForeignKey(Organisation, models.CASCADE, related_name="memberships")
    profile = models.ForeignKey(Profile, models.PROTECT, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status)
    made_profile = models.BooleanField(default=False)
    """The gym made the profile. One that existed before is only invited, which gives the gym nothing."""
    offered_details = models.JSONField(default=dict, blank=True)
    offered_photo = models.FileField(blank=True)
    """These two hold what the gym gave for an invited person, which fills their profile's gaps on joining."""
    created_at = models.DateTimeField(default=timezone.now)

    code = models.CharField(max_length=32, default=new_key, unique=True, editable=False)
    """The key in the QR code, which the gym hands to the person."""
    own_key = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    """The key that the person gets on consenting by phone. The gym never sees it."""
    consent_by = models.CharField(max_length=10, choices=ConsentBy, blank=True)
    consented_at = models.DateTimeField(null=True, blank=True)
    consented_from_manager = models.BooleanField(default=False)
    """The consent came from a browser in which one of the gym's managers was logged in."""
    evidence = models.ManyToManyField(Evidence, blank=True, related_name="membership_set")
    confirmed_at = models.DateTimeField(null=True, blank=True)
    """When a reviewer accepted the consent, or the profile's owner and the gym agreed."""
    reason = models.TextField(blank=True)
    """The reason for which a reviewer sent the consent back."""

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["profile"], condition=Q(status="joined"), name="one_gym_a_person"
            ),
            models.UniqueConstraint(
                fields=["gym", "profile"], condition=~Q(status="ended"), name="one_open_place_a_gym"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.profile} at {self.gym}"

    @property
    def is_joined(self) -> bool:
        return self.status == self.Status.JOINED

    @property
    def is_open(self) -> bool:
        return self.status != self.Status.ENDED

    @property
    def awaits_its_person(self) -> bool:
        """Return whether the gym wants this place, and its person's agreement is not yet confirmed."""
        return self.status in (self.Status.INVITED, self.Status.JOINED) and not self.confirmed_at

    @property
    def name_on_link(self) -> str:
        """Return the name on the page that the keys open. An invitee's is the one that the public sees."""
        return self.profile.name if self.is_joined else self.profile.public_name

    @property
    def speaks_for_profile(self) -> bool:
        """Return whether whoever holds this place's keys is known to be its person. An invitee is not."""
        return self.is_joined or bool(self.confirmed_at)

    @property
    def wants_consent(self) -> bool:
        """Return whether somebody with no account has yet to consent, or to do so again as an adult."""
        if not self.is_open or self.profile.keeper_id:
            return False
        return not self.consented_at or bool(self.confirmed_at and self.profile.has_come_of_age)

    # An invitation's page is open to the gym, so these two go by what the gym said, and not by the profile.

    @property
    def needs_guardian(self) -> bool:
        return self.is_joined and self.profile.needs_guardian

    @property
    def lacks_birth_date(self) -> bool:
        return not (self.profile.birth_date if self.is_joined else self.offered_details.get("birth_date"))


class RosterSheet(models.Model):
    """A spreadsheet of people that has been read, and waits for its uploader to confirm the preview."""

    gym = models.ForeignKey(Organisation, models.CASCADE, related_name="sheets")
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    source_name = models.CharField(max_length=255)
    content = models.JSONField()
    """A `registry.organisations.sheets.reading.SheetContent`."""
    options = models.JSONField(default=dict)
    """A `registry.organisations.sheets.planning.SheetOptions`."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return shown_source_name(self.source_name)


class SheetPhoto(models.Model):
    """A prepared photo that was sent with a roster's spreadsheet."""

    sheet = models.ForeignKey(RosterSheet, models.CASCADE, related_name="photos")
    source_name = models.CharField(max_length=255)
    file = models.FileField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.source_name
