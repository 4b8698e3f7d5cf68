"""Gives the demo's organiser a webhook to look at. It is switched off, so it never sends anything."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.models import User
from webhooks.models import Format
from webhooks.services.managing import change_webhook, create_webhook

_URL = "https://chat.invalid/fictional-club/results"
_EVENTS = [
    "event.started",
    "event.round_paired",
    "event.match_decided",
    "event.finished",
    "league.table_changed",
]


@contextmanager
def listening(organiser: User) -> Iterator[None]:
    """Have a webhook gather the news of these events, and switch it off before the transaction commits."""
    webhook = create_webhook(organiser, _URL, _EVENTS, Format.DISCORD)
    yield
    change_webhook(organiser, webhook.pk, active=False)
