"""The models for a printed run of a person's card, and for the code on each of its cards."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from binders.models.copies import Copy
from registry.models import Card


class PrintRun(models.Model):
    """Numbered copies that were made to be handed out on paper. Each has no owner until it is claimed."""

    card = models.ForeignKey(Card, models.PROTECT, related_name="print_runs")
    size = models.PositiveSmallIntegerField()
    printed_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="print_runs")
    """Only this account is ever shown the codes."""
    created_at = models.DateTimeField(default=timezone.now)
    cancelled_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Printed run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("binders:print_run", args=[self.pk])


class PrintedCode(models.Model):
    """The code on one printed card. Its copy's last step says whether it can still be claimed."""

    run = models.ForeignKey(PrintRun, models.CASCADE, related_name="codes")
    copy = models.OneToOneField(Copy, models.PROTECT, related_name="printed_code")
    code = models.CharField(max_length=16, unique=True, editable=False)

    def __str__(self) -> str:
        return f"The code of copy {self.copy_id}"
