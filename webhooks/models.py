"""The models for a webhook, and for each message that is owed to one."""

import base64
import secrets
import uuid
from datetime import datetime
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import News, User

URL_LENGTH = 500


class Format(models.TextChoices):
    STANDARD = "standard", _("JSON, for a program of your own")
    DISCORD = "discord", _("Readable messages, for a Discord channel")


class OffReason(models.TextChoices):
    OWNER = "owner", _("You switched it off.")
    FAILING = "failing", _("It was switched off because nothing had reached it for many hours.")
    GONE = "gone", _("It was switched off because its receiver answered 410 Gone.")
    SUSPENDED = "suspended", _("It was switched off when your account was suspended.")
    REVOKED = "revoked", _("It was switched off when an administrator revoked your API tokens.")


class DeliveryStatus(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("delivery", "Waiting")
    DELIVERED = "delivered", pgettext_lazy("delivery", "Delivered")
    FAILED = "failed", pgettext_lazy("delivery", "Failed")
    DROPPED = "dropped", pgettext_lazy("delivery", "Dropped")


class Outcome(models.TextChoices):
    ACCEPTED = "accepted", _("The receiver accepted it.")
    REJECTED = "rejected", _("The receiver answered with an error.")
    REDIRECTED = "redirected", _("The receiver answered with a redirect, which is never followed.")
    TIMED_OUT = "timed_out", _("The receiver did not answer in time.")
    NO_CONNECTION = "no_connection", _("The connection was refused or broken.")
    BAD_CERTIFICATE = "bad_certificate", _("The receiver’s HTTPS certificate could not be verified.")
    UNKNOWN_HOST = "unknown_host", _("The host’s name could not be found.")
    PRIVATE_ADDRESS = "private_address", _("The host has a private or local address, so nothing was sent.")


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def switched_on(self) -> Self:
        return self.filter(off_reason="")


class Webhook(models.Model):
    """An address to which an account has some topics posted."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=URL_LENGTH)
    format = models.CharField(max_length=10, choices=Format, default=Format.STANDARD)
    events = models.JSONField(help_text="The codes of its topics.")
    secret = models.CharField(max_length=60, default=new_secret)
    """The secret is stored unhashed, since every message is signed with it."""
    off_reason = models.CharField(max_length=10, choices=OffReason, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_delivered_at = models.DateTimeField(null=True)
    busy_until = models.DateTimeField(default=timezone.now)
    """Nothing is posted before then: a worker has claimed the webhook, or its receiver asked for a pause."""

    objects = WebhookQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Webhook {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("webhooks:webhook", args=[self.pk])

    @property
    def active(self) -> bool:
        return not self.off_reason

    @property
    def host(self) -> str:
        """The part of its address that is safe to show, since the rest is often a secret."""
        return urlsplit(self.url).netloc


class Attempt(NamedTuple):
    """One try at a delivery."""

    at: datetime
    outcome: Outcome
    http_status: int | None
    milliseconds: int


class Delivery(models.Model):
    """One message to one webhook. Its body is not stored, so that no name outlives its withdrawal here."""

    # With a constraint, deleting a webhook could fail the commit of a bout that was writing its delivery.
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_constraint=False)
    news = models.ForeignKey(News, models.CASCADE, null=True, related_name="+", help_text="A test has none.")
    event = models.CharField(max_length=60, help_text="The code of its topic.")
    key = models.UUIDField(default=uuid.uuid4)
    status = models.CharField(max_length=10, choices=DeliveryStatus, default=DeliveryStatus.WAITING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(null=True, default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0, help_text="Since it was made, or last sent again.")
    log = models.JSONField(default=list, help_text="The latest attempts, oldest first.")

    class Meta:
        verbose_name_plural = "deliveries"
        ordering = ["-id"]
        indexes = [
            models.Index(
                fields=["webhook", "due_at"], condition=Q(due_at__isnull=False), name="deliveries_due"
            )
        ]
        constraints = [
            models.CheckConstraint(
                name="only_a_waiting_delivery_is_due",
                condition=Q(status="waiting", due_at__isnull=False) | ~Q(status="waiting") & Q(due_at=None),
            )
        ]

    def __str__(self) -> str:
        return f"Delivery {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("webhooks:delivery", args=[self.webhook_id, self.pk])

    @property
    def message_id(self) -> str:
        """The `webhook-id` header, which is the same on every attempt."""
        return f"msg_{self.key.hex}"

    @property
    def attempts(self) -> list[Attempt]:
        return [
            Attempt(datetime.fromisoformat(at), Outcome(outcome), http_status, milliseconds)
            for at, outcome, http_status, milliseconds in self.log
        ]
