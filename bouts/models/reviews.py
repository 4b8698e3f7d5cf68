"""The review of a finished bout that one of its players has asked for."""

from django.db import models
from django.utils import timezone

from bouts.models.table import Seat


class BoutReviewStatus(models.TextChoices):
    PENDING = "pending"
    READY = "ready"
    FAILED = "failed"


class BoutReview(models.Model):
    """One seat's review. It can be worked out again from the bout, so deleting it loses nothing."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    status = models.CharField(max_length=10, choices=BoutReviewStatus, default=BoutReviewStatus.PENDING)
    queued_at = models.DateTimeField(default=timezone.now)
    findings = models.JSONField(null=True, help_text="Ids and numbers, in its game's own shape.")

    def __str__(self) -> str:
        return f"Review {self.pk}"
