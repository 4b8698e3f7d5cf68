from celery import shared_task

from common.background import nudge
from decks.following import follow_catalogue


@shared_task
def recheck_decks() -> None:
    if follow_catalogue():
        nudge(recheck_decks)
