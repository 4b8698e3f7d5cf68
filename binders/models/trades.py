"""The models for an offer of a trade, and for the copies in it."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from binders.models.copies import Copy


class TradeStatus(models.TextChoices):
    OPEN = "open", _("Open")
    ACCEPTED = "accepted", _("Accepted")
    DECLINED = "declined", _("Declined")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    REPLACED = "replaced", pgettext_lazy("offer", "Replaced")
    LAPSED = "lapsed", _("Lapsed")


class Lapse(models.TextChoices):
    """Why an offer ended with no answer."""

    COPY_MOVED = "copy_moved", _("One of its copies has changed hands.")
    RENUMBERED = "renumbered", _("One of its copies has been renumbered.")
    NOT_TRADEABLE = "not_tradeable", _("One of its cards can no longer be traded.")
    UNAVAILABLE = "unavailable", _("The two of you can no longer trade with each other.")


class TradeQuerySet(models.QuerySet["Trade"]):
    def open(self) -> Self:
        return self.filter(status=TradeStatus.OPEN)

    def involving(self, user: User) -> Self:
        return self.filter(Q(sender=user) | Q(receiver=user))


class Trade(models.Model):
    """One collector's offer to another.

    Its terms never change, so whoever accepts it gets what they saw. A counter or a change is a new offer.
    """

    sender = models.ForeignKey(User, models.PROTECT, related_name="trades_sent", db_index=False)
    receiver = models.ForeignKey(User, models.PROTECT, related_name="trades_received", db_index=False)
    status = models.CharField(max_length=10, choices=TradeStatus, default=TradeStatus.OPEN)
    lapse = models.CharField(max_length=15, choices=Lapse, blank=True)
    replaces = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="replacement"
    )
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = TradeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["sender", "status"], name="trade_by_sender"),
            models.Index(fields=["receiver", "status"], name="trade_by_receiver"),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(sender=F("receiver")), name="trade_with_another"),
            models.CheckConstraint(
                condition=Q(status="open", closed_at=None) | (~Q(status="open") & ~Q(closed_at=None)),
                name="closed_trade_has_a_time",
            ),
            models.CheckConstraint(
                condition=(Q(status="lapsed") & ~Q(lapse="")) | (~Q(status="lapsed") & Q(lapse="")),
                name="lapsed_trade_has_a_reason",
            ),
        ]

    def __str__(self) -> str:
        return f"Trade {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("binders:trade", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.status == TradeStatus.OPEN

    @property
    def given(self) -> list[Copy]:
        """Return the copies that the sender gives. For a list, prefetch `lines` with their copies."""
        return [line.copy for line in self.lines.all() if line.from_sender]

    @property
    def taken(self) -> list[Copy]:
        """Return the copies that the sender asks for."""
        return [line.copy for line in self.lines.all() if not line.from_sender]

    def other_than(self, user_id: int) -> User:
        return self.receiver if self.sender_id == user_id else self.sender


class TradeLine(models.Model):
    """One copy in an offer."""

    trade = models.ForeignKey(Trade, models.CASCADE, related_name="lines", db_index=False)
    copy = models.ForeignKey(Copy, models.PROTECT, related_name="trade_lines")
    from_sender = models.BooleanField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["trade", "copy"], name="copy_once_in_a_trade")]

    def __str__(self) -> str:
        return f"Copy {self.copy_id} in trade {self.trade_id}"
