"""The models for what collectors and fighters choose: a binder's privacy, wants, and opting out."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from registry.models import Card, Profile


def has_public_binder(user: str) -> Q:
    """Return a filter for the rows whose column `user` is an account with a binder that anyone may see."""
    return Q(**{f"{user}__is_active": True, f"{user}__suspended_at": None}) & (
        Q(**{f"{user}__binder": None}) | Q(**{f"{user}__binder__public": True})
    )


class Binder(models.Model):
    """An account's choices about its binder. An account with no row has the defaults."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="binder")
    public = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"The binder of account {self.user_id}"


class Want(models.Model):
    """A card on a collector's want list. It leaves the list when a copy arrives."""

    user = models.ForeignKey(User, models.CASCADE, related_name="wants", db_index=False)
    card = models.ForeignKey(Card, models.CASCADE, related_name="wants", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "card"], name="want_once")]
        indexes = [models.Index(fields=["card", "user"], name="want_by_card")]

    def __str__(self) -> str:
        return f"Account {self.user_id} wants {self.card_id}"


class OptOut(models.Model):
    """A person's wish that no more copies of their cards be made or traded."""

    profile = models.OneToOneField(Profile, models.CASCADE, primary_key=True, related_name="opt_out")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Profile {self.profile_id} is not collected"
