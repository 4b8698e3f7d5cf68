"""The model for a pack."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class PackKind(models.TextChoices):
    STARTING = "starting", _("Starting pack")
    DAILY = "daily", _("Daily pack")
    EARNED = "earned", _("Earned pack")


class Pack(models.Model):
    """A pack that an account has earned or opened. Its cards are drawn when it is opened.

    A starting or daily pack has no row until then, so nothing has to hand them out.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="packs", db_index=False)
    kind = models.CharField(max_length=10, choices=PackKind)
    cause = models.CharField(max_length=60)
    """This says what it was given for, such as "starting", "daily:2026-05-01" or "bout:12"."""
    day = models.DateField(default=timezone.localdate)
    """The day towards whose limit it counts."""
    opened_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "cause"], name="one_pack_a_cause")]
        indexes = [
            models.Index(fields=["user", "opened_at"], name="pack_by_opening"),
            models.Index(fields=["user", "day"], name="pack_by_day"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("binders:pack", args=[self.pk])
