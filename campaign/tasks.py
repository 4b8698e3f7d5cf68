"""The Celery task that scores any daily try whose signal was lost."""

from celery import shared_task

from campaign.daily.tries import score_ended_tries


@shared_task
def score_daily_tries() -> None:
    score_ended_tries()
