"""Switches a webhook off, for its owner, for the site's staff, or because it fails."""

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from webhooks import notifications
from webhooks.models import DeliveryStatus, OffReason, Webhook


def switch_off(webhook: Webhook, reason: OffReason, by: User | None = None) -> None:
    """Stop a webhook and drop its waiting deliveries, in the caller's transaction.

    Its owner is notified, unless they did it themselves or are suspended.
    """
    if not Webhook.objects.switched_on().filter(pk=webhook.pk).update(off_reason=reason):
        return
    webhook.off_reason = reason
    webhook.deliveries.exclude(due_at=None).update(status=DeliveryStatus.DROPPED, due_at=None)
    audit.record(by, "webhook.switched_off", webhook.owner, webhook=webhook.pk, cause=reason)
    if reason in notifications.SENTENCES:
        announce(notifications.SWITCHED_OFF, webhook, [webhook.owner_id], reason=reason)


def switch_off_for_suspension(moderator: User, user: User) -> None:
    for webhook in user.webhooks.switched_on():
        switch_off(webhook, OffReason.SUSPENDED, moderator)
