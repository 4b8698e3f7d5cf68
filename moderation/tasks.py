"""The task that deletes old reports."""

from celery import shared_task

from moderation.services import reports


@shared_task
def forget_closed_reports() -> None:
    reports.forget_closed()
