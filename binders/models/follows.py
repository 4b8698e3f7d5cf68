"""The model for an account's following of a fighter or a gym."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from registry.models import Organisation, Profile


class Follow(models.Model):
    """An account follows a person or a gym. Nobody else is told of it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    profile = models.ForeignKey(Profile, models.CASCADE, null=True, blank=True, related_name="+")
    """If this profile has been merged, it is the one that took its place that is followed."""
    gym = models.ForeignKey(Organisation, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(profile=None) ^ Q(gym=None), name="follows_a_person_or_a_gym"),
            models.UniqueConstraint(fields=["user", "profile"], name="follows_a_person_once"),
            models.UniqueConstraint(fields=["user", "gym"], name="follows_a_gym_once"),
        ]

    def __str__(self) -> str:
        return f"Follow {self.pk}"
