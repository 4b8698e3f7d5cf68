from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from common.names import NameField

TOKEN_NAME_LENGTH = 60
GUEST_NAME_LENGTH = 80
GUEST_MARK = " (guest)"


class User(AbstractUser):
    """Anyone may play. Reviewers are Django's staff, and administrators its superusers.

    An inactive one has been deleted, and holds nothing but its place in other people's results.
    """

    guest_name = NameField(
        max_length=GUEST_NAME_LENGTH, blank=True, help_text="What an organiser called this guest."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_account_a_name", violation_error_message="That name is taken."
            )
        ]

    @property
    def shown_name(self) -> str:
        """An organiser may call a guest anything, so the mark keeps one from passing for an account."""
        return self.guest_name + GUEST_MARK if self.guest_name and self.is_guest else self.username

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def is_reviewer(self) -> bool:
        return self.is_active and self.is_staff

    @property
    def is_administrator(self) -> bool:
        return self.is_active and self.is_superuser


class TokenName(models.Model):
    """What its owner calls an API token, for which knox has no column."""

    token = models.OneToOneField("knox.AuthToken", models.CASCADE, primary_key=True, related_name="label")
    name = NameField(max_length=TOKEN_NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class Notification(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    text = models.TextField()
    path = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["user", "read"])]

    def __str__(self) -> str:
        return self.text
