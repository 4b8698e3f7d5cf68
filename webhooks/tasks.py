"""The Celery tasks that post deliveries and forget old ones. They have the `webhooks` queue to themselves."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from common.background import queue_after_commit
from webhooks.models import Delivery
from webhooks.sending import attempts

KEPT_FOR = timedelta(days=30)
ROWS_A_TASK = 500


@shared_task
def sweep() -> None:
    """Queue a turn for each webhook that is owed something. It also covers retries and lost messages."""
    for webhook_id in attempts.webhooks_owed():
        queue_after_commit(deliver_next, webhook_id)


@shared_task
def deliver_next(webhook_id: int) -> None:
    """Post one delivery and go to the back of the queue, so that a long backlog holds up nobody else."""
    if attempts.attempt_next(webhook_id):
        queue_after_commit(deliver_next, webhook_id)


@shared_task
def forget_old_deliveries() -> None:
    old = Delivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).order_by()
    if ids := list(old.values_list("pk", flat=True)[:ROWS_A_TASK]):
        Delivery.objects.filter(pk__in=ids).delete()
        queue_after_commit(forget_old_deliveries)
