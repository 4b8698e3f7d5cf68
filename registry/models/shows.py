"""The models for a real fight night, the sheets that give its bill and results, and the bouts on them."""

import datetime
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_countries.fields import CountryField

from accounts.models import User
from common.names import NameField
from games.trading.enums import Discipline, Tier
from registry.careers.dates import FIRST_YEAR, LAST_YEAR
from registry.enums import BoutClass, BoutKind, FightResult, Method, Status
from registry.models.careers import RecordEntry
from registry.models.organisations import Organisation
from registry.models.profiles import NAME_LENGTH, Profile, country_names
from registry.models.submissions import Evidence

SHOW_DETAILS = ("name", "date", "venue", "town", "country")
BOUT_FACTS = ("result", "kind", "method", "method_text", "round", "time", "discipline", "bout_class")
"""The fields that a bout on a sheet has in common with a record entry."""


class ShowDetails(models.Model):
    """An abstract model with what a show is called, and when and where it is."""

    name = NameField(max_length=NAME_LENGTH)
    date = models.DateField()
    venue = NameField(max_length=90, blank=True)
    town = NameField(_("town or city"), max_length=60)
    country = CountryField(blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if isinstance(self.date, datetime.date) and not FIRST_YEAR <= self.date.year <= LAST_YEAR:
            raise ValidationError({"date": _("Give the year in four digits, in the common era.")})

    @property
    def details(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in SHOW_DETAILS}

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [self.venue, self.town, country_names().get(str(self.country))]))

    @property
    def is_upcoming(self) -> bool:
        return self.date > timezone.localdate()


class ShowQuerySet(models.QuerySet["Show"]):
    def public(self) -> Self:
        """Return the shows that anyone may see, which are those of verified promoters."""
        return self.filter(promoter__status=Status.VERIFIED)


class Show(ShowDetails):
    """A real fight night. Its bouts are on its sheets."""

    promoter = models.ForeignKey(Organisation, models.PROTECT, related_name="shows")
    discipline = models.CharField(max_length=20, choices=Discipline.choices())
    bout_class = models.CharField(_("class"), max_length=10, choices=BoutClass, default=BoutClass.PRO)
    """This and the discipline are for the bouts that do not give their own."""
    created_at = models.DateTimeField(default=timezone.now)

    objects = ShowQuerySet.as_manager()

    class Meta:
        ordering = ["-date", "-id"]
        indexes = [models.Index(fields=["date"], name="show_date")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("registry:show", args=[self.pk])


class SheetKind(models.TextChoices):
    BILL = "bill", _("Bill")
    RESULTS = "results", _("Results")


class SheetStatus(models.TextChoices):
    DRAFT = "draft", _("Not sent yet")
    PENDING = "pending", _("Waiting for review")
    PUBLISHED = "published", _("Published")
    REJECTED = "rejected", _("Sent back")
    REVOKED = "revoked", _("Revoked")
    SUPERSEDED = "superseded", _("Replaced")


class ShowSheet(ShowDetails):
    """A show's bill or results as its promoter sent them. A correction is always a new sheet.

    It has its own copy of the show's details, which approving it gives to the show and to the records.
    """

    show = models.ForeignKey(Show, models.CASCADE, related_name="sheets")
    kind = models.CharField(max_length=10, choices=SheetKind)
    status = models.CharField(max_length=10, choices=SheetStatus, default=SheetStatus.DRAFT)
    source = models.TextField(blank=True)
    """A draft's file, in base 64. It is emptied when the sheet is sent."""
    typed_bouts = models.JSONField(default=list)
    """A draft's bouts as they were typed in, if they were, so that a slip need not cost typing them again."""
    answers = models.JSONField(default=dict)
    """A draft's answers to the questions of its preview, by their keys."""
    evidence = models.ManyToManyField(Evidence, blank=True, related_name="showsheet_set")
    sent_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)
    """The reason for which it was sent back or revoked."""
    by_trust = models.BooleanField(default=False)
    """It was published with no reviewer, because its promoter was trusted."""

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["show", "kind", "status"],
                condition=Q(status__in=["draft", "pending", "published"]),
                name="one_current_sheet_a_show",
            ),
            models.CheckConstraint(
                condition=Q(kind="results") | ~Q(status="pending") & Q(by_trust=False),
                name="bill_is_never_reviewed",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.get_kind_display()}"

    @property
    def is_bill(self) -> bool:
        return self.kind == SheetKind.BILL

    def bouts_with_corners(self) -> list["ShowBout"]:
        corners = models.Prefetch("corners", ShowCorner.objects.select_related("profile"))
        return list(self.bouts.select_related("entry__fighter", "entry__opponent").prefetch_related(corners))


class ShowBout(models.Model):
    """One bout of a sheet. It counts only through its record entry, which a bill's bout never has."""

    sheet = models.ForeignKey(ShowSheet, models.CASCADE, related_name="bouts")
    number = models.PositiveSmallIntegerField()
    result = models.CharField(max_length=10, choices=FightResult, blank=True)
    """The red corner's result."""
    kind = models.CharField(max_length=10, choices=BoutKind, default=BoutKind.CONTEST)
    method = models.CharField(max_length=20, choices=Method, blank=True)
    method_text = NameField(max_length=200, blank=True)
    round = models.PositiveSmallIntegerField(null=True, blank=True)
    time = models.CharField(max_length=10, blank=True)
    discipline = models.CharField(max_length=20, choices=Discipline.choices())
    bout_class = models.CharField(max_length=10, choices=BoutClass)
    entry = models.ForeignKey(RecordEntry, models.PROTECT, null=True, blank=True, related_name="show_bouts")
    """The bout as it is on the records. Only the published sheet has it, and it follows a verified edit."""
    owns_entry = models.BooleanField(default=False)
    """The sheet made that entry, so revoking the sheet takes it off the records."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["sheet", "number"], name="show_bout_number_once")]

    def __str__(self) -> str:
        return f"Bout {self.number} of sheet {self.sheet_id}"

    @property
    def facts(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in BOUT_FACTS}

    @property
    def method_label(self) -> str:
        return self.method_text or self.get_method_display()


class ShowCorner(models.Model):
    """One of the two fighters in a bout of a sheet. The red corner comes first."""

    bout = models.ForeignKey(ShowBout, models.CASCADE, related_name="corners")
    is_blue = models.BooleanField()
    name = NameField(max_length=NAME_LENGTH)
    """The name as the promoter gave it. Public pages show the profile's instead, if there is one."""
    person = models.PositiveSmallIntegerField()
    """A number for the person within the sheet, which tells namesakes from somebody who fought twice."""
    profile = models.ForeignKey(Profile, models.PROTECT, null=True, blank=True, related_name="+")
    passed_over = models.JSONField(default=list)
    """The ids of the profiles that the promoter was offered for this name, and did not choose."""
    is_child = models.BooleanField(default=False)
    """The promoter says that they are under 18."""
    tier_before = models.CharField(max_length=20, choices=Tier.choices(), blank=True)
    tier_after = models.CharField(max_length=20, choices=Tier.choices(), blank=True)
    """It is set only if the show raised their tier."""

    class Meta:
        ordering = ["bout_id", "is_blue"]
        constraints = [models.UniqueConstraint(fields=["bout", "is_blue"], name="show_corner_once")]

    def __str__(self) -> str:
        return self.name


class JoinedEntry(models.Model):
    """A fighter's own entry that gave way to a show's, with what is needed to put it back as it was."""

    bout = models.ForeignKey(ShowBout, models.CASCADE, related_name="joined")
    entry = models.ForeignKey(RecordEntry, models.CASCADE, related_name="joins")
    before = models.JSONField()
    """The entry's status, and who decided it and when."""

    class Meta:
        verbose_name_plural = "joined entries"

    def __str__(self) -> str:
        return f"Entry {self.entry_id}, joined to bout {self.bout_id} of a show"
