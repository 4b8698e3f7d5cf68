"""The registry's Celery task, which recomputes cards in the background."""

from celery import shared_task

from registry.cards.issuing import refresh_stale


@shared_task
def refresh_cards() -> None:
    """Recompute every stale profile and its cards.

    It also runs on a schedule, which covers a lost message and a future bout whose day has come.
    """
    refresh_stale()
