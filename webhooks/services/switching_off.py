"""Switches a webhook off, for its owner, for a suspension, or because it fails."""

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from webhooks import notifications
from webhooks.models import DeliveryStatus, OffReason, Webhook


def switch_off(webhook: Webhook, reason: OffReason, by: User | None = None) -> None:
    """Stop a webhook and drop what it is owed, in the caller's transaction. If nobody chose that, say so."""
    if not Webhook.objects.switched_on().filter(pk=webhook.pk).update(off_reason=reason):
        return
    webhook.off_reason = reason
    webhook.deliveries.exclude(due_at=None).update(status=DeliveryStatus.DROPPED, due_at=None)
    audit.record(by, "webhook.switched_off", webhook.owner, webhook=webhook.pk, cause=reason)
    if by is None:
        announce(notifications.SWITCHED_OFF, webhook, [webhook.owner_id], reason=reason)


def switch_off_for_suspension(moderator: User, user: User) -> None:
    for webhook in user.webhooks.switched_on():
        switch_off(webhook, OffReason.SUSPENDED, moderator)
