from celery import shared_task

from registry.cards.issuing import refresh_stale


@shared_task
def refresh_cards() -> None:
    """Also the sweep, which covers a lost message and a future bout whose day has come."""
    refresh_stale()
