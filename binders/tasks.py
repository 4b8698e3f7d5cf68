"""The Celery tasks for collecting."""

from celery import shared_task

from binders.services.earning import award_what_was_missed


@shared_task
def award_missed_packs() -> None:
    award_what_was_missed()
