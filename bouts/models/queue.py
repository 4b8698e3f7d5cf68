"""The models for the queue in which players wait to be matched."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from bouts.models.table import Bout

# The key under which changes to the queue are announced, there being only one.
QUEUE = 0


class QueueStatus(models.TextChoices):
    OUT = "out"
    WAITING = "waiting"
    MATCHED = "matched"
    DROPPED = "dropped"


class QueuePlace(models.Model):
    """One player's place in the queue. It stays for a while after they are matched, to tell them the bout."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20)
    entry = models.JSONField(default=dict, help_text="What they chose to bring, on the game's entry form.")
    rating = models.FloatField()
    status = models.CharField(max_length=10, choices=QueueStatus, default=QueueStatus.WAITING)
    by_page = models.BooleanField(help_text="They wait on a page, which can be asked if it is still open.")
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When they last asked for news.")
    bout = models.ForeignKey(Bout, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(status="matched") ^ Q(bout=None), name="only_a_matched_place_has_a_bout"
            )
        ]

    def __str__(self) -> str:
        return f"Place {self.pk} in the queue"


class QueueLock(models.Model):
    """The one row that is locked by whatever changes the queue."""

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(pk=1), name="one_queue_lock")]

    def __str__(self) -> str:
        return "The queue's lock"
