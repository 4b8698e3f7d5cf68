"""The registry's Celery tasks, which recompute cards and write to guardians."""

from celery import shared_task

from registry.cards.issuing import refresh_stale
from registry.guardians import mail


@shared_task
def refresh_cards() -> None:
    """Recompute every stale profile and its cards.

    It also runs on a schedule, which covers a lost message, a future bout whose day has come and an
    eighteenth birthday.
    """
    refresh_stale()


@shared_task
def mail_guardians() -> None:
    """Send guardians the mail that is owed to them. It runs on a schedule."""
    mail.send_owed()
