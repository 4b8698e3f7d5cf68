"""The model for a card's rise to a tier."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.trading.enums import Tier
from registry.models.cards import Card


class CardRise(models.Model):
    """The time at which a person's card reached a tier. It is deleted if the card falls below that tier."""

    card = models.ForeignKey(Card, models.PROTECT, related_name="rises", db_index=False)
    before = models.CharField(max_length=20, choices=Tier.choices(), blank=True)
    """It is empty for a first card."""
    after = models.CharField(max_length=20, choices=Tier.choices())
    at = models.DateTimeField(default=timezone.now)
    is_fresh = models.BooleanField()
    """A recent bout or title earned it, and not an old career that has only now been verified."""

    class Meta:
        indexes = [models.Index(fields=["at"], condition=Q(is_fresh=True), name="fresh_rises")]
        constraints = [models.UniqueConstraint(fields=["card", "after"], name="one_rise_to_a_tier")]

    def __str__(self) -> str:
        return f"{self.card_id} to {self.after}"

    # Django's own versions of these two translate every choice at every call, which slows a feed.

    def get_before_display(self) -> str:  # type: ignore[no-redef]
        return self.before and Tier(self.before).label

    def get_after_display(self) -> str:  # type: ignore[no-redef]
        return Tier(self.after).label
