"""The models for numbered copies of cards, and for the ledger of what has happened to each."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from binders.models.packs import Pack
from common.models import Immutable
from games.trading.enums import Tier
from registry.models import Card

OWN_SERIAL = 1
"""This number of a person's card is kept for that person."""


def collectable(card: str = "") -> Q:
    """Return a filter for the cards that may be in a pack, a printed run, a trade or a want list.

    They are the published cards, but for a child's and those of people who have opted out. To filter
    another model, name its column that points at the card.
    """
    via = f"{card}__" if card else ""
    willing_adult = Q(**{f"{via}profile__protection": "", f"{via}profile__opt_out": None})
    return Q(**{f"{via}published": True}) & (Q(**{f"{via}profile": None}) | willing_adult)


class Step(models.TextChoices):
    """What can happen to a copy."""

    PACK = "pack", _("Came out of a pack")
    NUMBER_ONE = "number_one", _("Kept for the person on the card")
    PRINTED = "printed", _("Printed")
    CLAIMED = "claimed", _("Claimed with its printed code")
    CANCELLED = "cancelled", _("Cancelled with its printed run")
    TRADED = "traded", _("Traded")
    GIVEN = "given", pgettext_lazy("copy", "Given")
    RELEASED = "released", _("Left its binder")
    RENUMBERED = "renumbered", _("Renumbered when two profiles were merged")


class Series(models.Model):
    """The highest serial number that a card's copies have been given."""

    card = models.OneToOneField(Card, models.PROTECT, primary_key=True, related_name="series")
    last_serial = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"{self.card_id}, up to No. {self.last_serial}"


class CopyQuerySet(models.QuerySet["Copy"]):
    def tradeable(self) -> Self:
        """Return the copies that may pass from one collector to another. A person's No. 1 never does."""
        return self.filter(collectable("card"), owner__isnull=False).exclude(acquired_by=Step.NUMBER_ONE)


class Copy(models.Model):
    """One numbered copy of a card. It shows the card as it is now, and keeps the stamp that it was made with.

    Only `binders.services.copies` makes one or changes its owner. None is ever deleted.
    """

    card = models.ForeignKey(Card, models.PROTECT, related_name="copies", db_index=False)
    serial = models.PositiveIntegerField()
    stamp_tier = models.CharField(max_length=20, choices=Tier.choices())
    made_at = models.DateTimeField(default=timezone.now)
    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, blank=True, related_name="copies")

    owner = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="copies", db_index=False
    )
    """A printed copy has none until it is claimed, and nor has one whose owner deleted their account."""
    acquired_by = models.CharField(max_length=12, choices=Step)
    """The step that last set `owner`."""
    acquired_at = models.DateTimeField(default=timezone.now)
    showcased_at = models.DateTimeField(null=True, blank=True)

    objects = CopyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "copies"
        constraints = [
            models.UniqueConstraint(fields=["card", "serial"], name="serial_once"),
            models.CheckConstraint(condition=Q(serial__gte=1), name="serials_start_at_one"),
            models.CheckConstraint(
                condition=Q(owner__isnull=False) | Q(showcased_at=None), name="showcased_copy_has_an_owner"
            ),
        ]
        indexes = [
            # A binder's copies are scattered through the table. With these columns, no row need be read
            # to count, sort or sift them.
            models.Index(
                fields=["owner", "card", "serial", "acquired_at", "acquired_by", "showcased_at", "id"],
                name="copy_in_binder",
            ),
            models.Index(fields=["card", "owner"], name="copy_holders"),
        ]

    def __str__(self) -> str:
        return _("%(card)s, No. %(serial)d") % {"card": self.card, "serial": self.serial}

    def get_absolute_url(self) -> str:
        return reverse("binders:copy", args=[self.pk])


class LedgerEntry(Immutable):
    """One step in a copy's history. Each entry's giver is the receiver of the one before."""

    copy = models.ForeignKey(Copy, models.PROTECT, related_name="history")
    step = models.CharField(max_length=12, choices=Step)
    at = models.DateTimeField(default=timezone.now)
    giver = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    receiver = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    ref = models.PositiveBigIntegerField(null=True)
    """The id of the pack, trade or printed run that the step was part of."""
    serial = models.PositiveIntegerField()
    """The copy's number after the step."""

    class Meta:
        verbose_name_plural = "ledger"
        indexes = [models.Index(fields=["giver"], condition=Q(giver__isnull=False), name="ledger_by_giver")]
        constraints = [
            models.CheckConstraint(
                condition=Q(step=Step.RENUMBERED)
                | Q(giver=None)
                | Q(receiver=None)
                | ~Q(giver=F("receiver")),
                name="copy_moves_to_another",
            )
        ]

    def __str__(self) -> str:
        return f"Copy {self.copy_id}: {self.step}"
