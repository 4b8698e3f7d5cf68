"""Makes deliveries as news is written, and switches webhooks off when their owner's tokens are revoked."""

from typing import Any

from django.dispatch import receiver

from accounts.models import News, User
from accounts.signals import news_written, tokens_revoked
from webhooks.models import OffReason
from webhooks.services.fanning_out import make_deliveries
from webhooks.services.switching_off import switch_off


@receiver(news_written)
def _news_written(news: list[News], **kwargs: Any) -> None:
    make_deliveries(news)


@receiver(tokens_revoked)
def _tokens_revoked(user: User, administrator: User, **kwargs: Any) -> None:
    for webhook in user.webhooks.switched_on():
        switch_off(webhook, OffReason.REVOKED, administrator)
