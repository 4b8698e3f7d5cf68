from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone


class User(AbstractUser):
    """Anyone may play. Reviewers are Django's staff, and administrators its superusers."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_account_a_name", violation_error_message="That name is taken."
            )
        ]

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def is_reviewer(self) -> bool:
        return self.is_active and self.is_staff

    @property
    def is_administrator(self) -> bool:
        return self.is_active and self.is_superuser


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
