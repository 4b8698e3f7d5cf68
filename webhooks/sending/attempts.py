"""Claims a webhook's next delivery, posts it with no transaction open, and stores what came of it.

A worker that dies in between causes a second copy under the same id, and never a loss.
"""

import json
import time
from datetime import datetime, timedelta
from http import HTTPStatus

import standardwebhooks
from django.db import transaction
from django.utils import timezone

from webhooks.models import Delivery, DeliveryStatus, OffReason, Outcome, Webhook
from webhooks.sending.bodies import body_of
from webhooks.sending.posting import Reply, post
from webhooks.services.switching_off import switch_off

WAITS = [timedelta(seconds=seconds) for seconds in (5, 30, 5 * 60, 30 * 60, 2 * 3600, 5 * 3600, 10 * 3600)]
"""How long to wait after each failed try but the last."""
CLAIM_LASTS = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(hours=1)
ATTEMPTS_LOGGED = 20


def webhooks_owed() -> list[int]:
    """Return the ids of the webhooks that have something due, and are free to be sent it."""
    now = timezone.now()
    due = Delivery.objects.filter(due_at__lte=now).values("webhook")
    free = Webhook.objects.switched_on().filter(busy_until__lte=now, pk__in=due)
    return list(free.values_list("pk", flat=True))


def attempt_next(webhook_id: int) -> bool:
    """Try the delivery that has been due longest. Return whether there was one, and the webhook was free."""
    delivery = _claim(webhook_id)
    if delivery is None:
        return False
    at, began = timezone.now(), time.monotonic()
    reply = None
    if body := body_of(delivery):
        text = json.dumps(body)
        reply = post(delivery.webhook.url, _headers(delivery, at, text), text.encode())
        milliseconds = round(1000 * (time.monotonic() - began))
        attempt = [at.isoformat(), reply.outcome, reply.http_status, milliseconds]
        delivery.log = [*delivery.log, attempt][-ATTEMPTS_LOGGED:]
    _store(delivery, reply)
    return True


@transaction.atomic
def _claim(webhook_id: int) -> Delivery | None:
    """Take the webhook for a while, so that a receiver which hangs can hold only one thread."""
    now = timezone.now()
    free = Webhook.objects.switched_on().filter(pk=webhook_id, busy_until__lte=now)
    if (webhook := free.select_for_update(skip_locked=True).first()) is None:
        return None
    if (delivery := webhook.deliveries.filter(due_at__lte=now).order_by("due_at", "pk").first()) is None:
        return None
    webhook.busy_until = now + CLAIM_LASTS
    webhook.save(update_fields=["busy_until"])
    # It is put off already, so that one which kills its worker cannot keep the others back.
    delivery.due_at = webhook.busy_until + WAITS[min(delivery.tries, len(WAITS) - 1)]
    delivery.tries += 1
    delivery.save(update_fields=["due_at", "tries"])
    return delivery


def _headers(delivery: Delivery, at: datetime, body: str) -> dict[str, str]:
    return {
        "Content-Type": "application/json",
        "User-Agent": "Ringside-Webhooks",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(delivery.webhook.secret).sign(
            delivery.message_id, at, body
        ),
    }


@transaction.atomic
def _store(delivery: Delivery, reply: Reply | None) -> None:
    """Store the reply, or with None that there was nothing to send, and let the webhook go."""
    claimed, now = delivery.webhook, timezone.now()
    webhook = Webhook.objects.select_for_update().filter(pk=claimed.pk).first()
    if webhook is None:
        return
    if webhook.busy_until == claimed.busy_until:
        webhook.busy_until = now + _pause_asked_for(reply)
    status = _status_after(reply, delivery.tries)
    if status == DeliveryStatus.DELIVERED:
        webhook.last_delivered_at = now
    webhook.save(update_fields=["busy_until", "last_delivered_at"])

    row = Delivery.objects.filter(pk=delivery.pk)
    row.update(log=delivery.log)
    due_at = now + WAITS[delivery.tries - 1] if status == DeliveryStatus.WAITING else None
    # Its owner may have sent it again meanwhile, or switched the webhook off. Only success outweighs that.
    if status != DeliveryStatus.DELIVERED:
        row = row.filter(due_at=delivery.due_at)
    if (
        row.update(status=status, due_at=due_at)
        and status == DeliveryStatus.FAILED
        and webhook.url == claimed.url
    ):
        if reply and reply.http_status == HTTPStatus.GONE:
            switch_off(webhook, OffReason.GONE)
        elif (webhook.last_delivered_at or webhook.created_at) <= now - sum(WAITS, timedelta()):
            switch_off(webhook, OffReason.FAILING)


def _status_after(reply: Reply | None, tries: int) -> DeliveryStatus:
    if reply is None:
        return DeliveryStatus.DROPPED
    if reply.outcome == Outcome.ACCEPTED:
        return DeliveryStatus.DELIVERED
    is_last = tries > len(WAITS) or reply.http_status == HTTPStatus.GONE
    return DeliveryStatus.FAILED if is_last else DeliveryStatus.WAITING


def _pause_asked_for(reply: Reply | None) -> timedelta:
    """Return how long a receiver that is overloaded wants nothing at all, as Discord says with a 429."""
    if reply is None or reply.http_status not in (
        HTTPStatus.TOO_MANY_REQUESTS,
        HTTPStatus.SERVICE_UNAVAILABLE,
    ):
        return timedelta()
    try:
        return min(timedelta(seconds=max(float(reply.retry_after), 0)), LONGEST_PAUSE)
    except (ValueError, OverflowError):
        return timedelta()
