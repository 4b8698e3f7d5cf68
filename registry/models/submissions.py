"""The base model for everything that a reviewer decides, and the models for evidence and claims."""

from collections.abc import Iterable
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from registry.enums import STANDING, WAITING, SiteReason, Status
from registry.models.batches import Batch, BatchedQuerySet
from registry.models.profiles import Profile, check_birth_date

S = TypeVar("S", bound="Submission")
_UNVERIFIED = ~Q(status=Status.VERIFIED)


class Evidence(models.Model):
    """A link, photo or PDF, seen only by whoever supplied it and by reviewers."""

    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    """It is None for what somebody sent without an account."""
    url = models.URLField(max_length=500, blank=True)
    file = models.FileField(blank=True)
    content_type = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "evidence"
        constraints = [models.CheckConstraint(condition=Q(url="") ^ Q(file=""), name="evidence_link_or_file")]

    def __str__(self) -> str:
        return self.url or (_("Photo") if self.is_photo else "PDF")

    @property
    def is_photo(self) -> bool:
        return self.content_type.startswith("image/")


class SubmissionQuerySet(BatchedQuerySet[S]):
    def verified(self) -> Self:
        return self.live().filter(status=Status.VERIFIED)

    def waiting(self) -> Self:
        return self.live().filter(_UNVERIFIED, status__in=WAITING)

    def standing(self) -> Self:
        """Return the submissions that are verified or waiting."""
        return self.live().filter(status__in=STANDING)

    def about(self, *profile_ids: int) -> Self:
        """Return the submissions on these people's careers.

        A record entry is on both its fighters' careers.
        """
        sides = [(f"{side}__in", profile_ids) for side in self.model.sides]
        return self.filter(Q(*sides, _connector=Q.OR))


class Submission(models.Model):
    """Something said about a person, which counts only once a reviewer has verified it.

    An appeal sends a rejected or revoked one back to the reviewers, once.
    """

    noun: ClassVar[str]
    """The word by which the audit log, URLs and the API name this kind of submission."""
    sides: ClassVar[tuple[str, ...]] = ("profile",)
    """The fields that name the people whose career this is part of."""

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    submitted_by = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    submitted_at = models.DateTimeField(default=timezone.now)
    decided_by = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    decided_at = models.DateTimeField(null=True, blank=True)
    reason = models.TextField(blank=True)
    """The reason for which it was rejected, revoked or superseded."""
    appeal = models.TextField(blank=True)
    appealed_by = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    """Either side of a shared bout may appeal. Only that one and reviewers read the grounds."""
    evidence = models.ManyToManyField(Evidence, blank=True, related_name="%(class)s_set")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, blank=True, related_name="%(class)s_set")

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        abstract = True
        # The index is partial, or SQLite would read one fighter's verified bouts through an index of all.
        indexes = [models.Index(fields=["status"], condition=_UNVERIFIED, name="%(class)s_unverified")]

    @property
    def heading(self) -> str:
        """Return what to call the submission in a message to the person concerned."""
        return f"“{self}”"

    @property
    def shown_reason(self) -> str:
        """Return the reason as a reviewer typed it or, if it is the site's own, in the reader's language."""
        return _(self.reason) if self.reason in list(SiteReason) else self.reason

    @property
    def profile_ids(self) -> list[int]:
        return [pk for side in self.sides if (pk := getattr(self, f"{side}_id"))]

    @property
    def is_waiting(self) -> bool:
        return self.status in WAITING

    @property
    def can_be_appealed(self) -> bool:
        return self.status in (Status.REJECTED, Status.REVOKED) and not self.appeal


def of_kind(model: type[S], submissions: Iterable[Submission]) -> list[S]:
    """Return those of the submissions that are of one model."""
    return [submission for submission in submissions if isinstance(submission, model)]


def profile_ids_of(submissions: Iterable[Submission]) -> set[int]:
    """Return the ids of everyone whose career these submissions are part of."""
    return {pk for submission in submissions for pk in submission.profile_ids}


class Claim(Submission):
    """An account's word that it is this person. Registering makes one too. Its evidence proves identity."""

    noun = "claim"

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims", verbose_name="account")
    statement = models.TextField(max_length=2000, blank=True)
    consents = models.BooleanField("consents to a card", default=False)
    """This becomes the profile's consent when the claim is approved."""
    birth_date = models.DateField(null=True, blank=True)
    """The claimant's own word, which the profile takes when the claim is approved."""
    profile_before = models.JSONField(default=dict, editable=False)
    """The profile's details when the claim was approved, which revoking it puts back."""

    class Meta(Submission.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=Q(status__in=STANDING), name="one_standing_claim_an_account"
            ),
            models.UniqueConstraint(
                fields=["profile"], condition=Q(status=Status.VERIFIED), name="one_approved_claim_a_profile"
            ),
        ]

    def __str__(self) -> str:
        return _("Claim by %(account)s to be %(name)s") % {"account": self.user, "name": self.profile}

    def clean(self) -> None:
        check_birth_date(self.birth_date)

    @property
    def heading(self) -> str:
        return _("Your claim to be %(name)s") % {"name": self.profile}
