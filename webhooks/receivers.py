"""Hears of news as it is written, and makes the deliveries that it is owed."""

from typing import Any

from django.dispatch import receiver

from accounts.models import News
from accounts.signals import news_written
from webhooks.services.fanning_out import make_deliveries


@receiver(news_written)
def _news_written(news: list[News], **kwargs: Any) -> None:
    make_deliveries(news)
