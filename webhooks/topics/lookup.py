"""Gathers the topics, and finds the message of a delivery."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from webhooks.models import Delivery
from webhooks.topics import bouts, events, fighters, leagues
from webhooks.topics.topic import Message

GROUPS = [
    (_("Your bouts"), bouts.TOPICS),
    (_("Events and leagues that you run"), events.TOPICS + leagues.TOPICS),
    (_("Fighters whom you follow or manage"), fighters.TOPICS),
]
TOPICS = {topic.code: topic for _heading, topics in GROUPS for topic in topics}
TEST = "webhook.test"


def message_of(delivery: Delivery) -> Message | None:
    """Return what a delivery says now, or None if that is gone or no longer its owner's to see."""
    webhook, news = delivery.webhook, delivery.news
    if news is None:
        text = gettext("This is a test from Ringside. Your webhook works.")
        return Message(text, webhook.get_absolute_url(), {"webhook": {"id": webhook.pk}})
    topic = TOPICS[delivery.event]
    if not any(topic.audience([news], [webhook.owner_id])):
        return None
    return topic.describe(news, webhook.owner)
