"""The Celery tasks that mail news and forget the old."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from accounts.models import News
from accounts.news import mail
from common.background import queue_after_commit

NEWS_KEPT_FOR = timedelta(days=365)
ROWS_A_TASK = 500


@shared_task
def mail_news() -> None:
    """Send the mail that is due. It is also the sweep, for a lost message and for another try."""
    if mail.send_due():
        queue_after_commit(mail_news)


@shared_task
def forget_old_news() -> None:
    """Delete the news that is past its time, with its notifications."""
    old = News.objects.filter(created_at__lt=timezone.now() - NEWS_KEPT_FOR)
    if ids := list(old.values_list("pk", flat=True)[:ROWS_A_TASK]):
        News.objects.filter(pk__in=ids).delete()
        queue_after_commit(forget_old_news)
