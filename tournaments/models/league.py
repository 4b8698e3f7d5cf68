"""The models for a league and its roster. Its table is never stored, but worked out from its nights."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.names import NameField
from common.web.links import public_url

CLUB_LENGTH = 80


class Scoring(models.TextChoices):
    PLACE = "place", _("By place")
    MATCH = "match", _("By match")


def usual_place_points() -> list[int]:
    return [10, 8, 6, 5, 4, 3, 2, 1]


class League(models.Model):
    """A series of events with one roster and one table. Each event is a *night*, or else its final."""

    name = NameField(max_length=100)
    description = models.TextField(max_length=4000, blank=True)
    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    organisers = models.ManyToManyField(User, related_name="leagues_run", help_text="The owner is one.")

    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.PLACE)
    place_points = models.JSONField(default=usual_place_points, help_text="From first place down.")
    win_points = models.PositiveSmallIntegerField(default=3)
    draw_points = models.PositiveSmallIntegerField(default=1)
    attendance_points = models.PositiveSmallIntegerField(default=0)
    best_nights = models.PositiveSmallIntegerField(null=True, blank=True)

    hidden = models.BooleanField(default=False, help_text="By a moderator.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:league", args=[self.pk])

    @property
    def link(self) -> str:
        return public_url(self.get_absolute_url())


class LeagueMember(models.Model):
    """An account or a guest on a league's roster. Their results are those of the account's entries."""

    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="league_places")
    club = NameField(max_length=CLUB_LENGTH, blank=True)
    key = models.CharField(
        max_length=32, blank=True, db_index=True, help_text="A guest's, which each of their entries repeats."
    )
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="merged", help_text="Who gets their results."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["league", "user"], name="one_member_a_user"),
            models.CheckConstraint(condition=~Q(merged_into=F("id")), name="not_merged_into_itself"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:league_member", args=[self.league_id, self.pk])

    @property
    def name(self) -> str:
        return (self.user.is_guest and self.user.guest_name) or self.user.labelled_username

    @property
    def is_guest(self) -> bool:
        """Say whether this is a guest whose link works. Giving the account a password ends that."""
        return bool(self.key and self.user.is_guest)

    @property
    def link(self) -> str | None:
        """Return a guest's private link, or None for anybody else."""
        return public_url(reverse("tournaments:guest", args=[self.key])) if self.is_guest else None
