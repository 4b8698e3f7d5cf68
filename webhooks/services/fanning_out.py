"""Makes a delivery for each webhook that asks for a piece of news, in the transaction that writes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from accounts.models import News
from common.background import queue_after_commit
from webhooks import tasks
from webhooks.models import Delivery, Webhook
from webhooks.topics.lookup import TOPICS
from webhooks.topics.topic import Topic


def make_deliveries(news: Iterable[News]) -> None:
    """Store what is owed for this news. Bouts wait for it, so it locks nothing, and words nothing."""
    by_code = defaultdict(list)
    for each in news:
        if each.kind in TOPICS:
            by_code[each.kind].append(each)
    owed = [delivery for code, alike in by_code.items() for delivery in _deliveries(TOPICS[code], alike)]
    if Delivery.objects.bulk_create(owed):
        queue_after_commit(tasks.sweep)


def _deliveries(topic: Topic, news: Sequence[News]) -> Iterator[Delivery]:
    webhooks = Webhook.objects.switched_on()
    hearers = defaultdict(set)
    for subject_id, user_id in topic.audience(news, webhooks.values("owner")):
        hearers[subject_id].add(user_id)
    asking = defaultdict(list)
    for webhook in webhooks.filter(owner__in=set().union(*hearers.values())).only("owner", "events"):
        if topic.code in webhook.events:
            asking[webhook.owner_id].append(webhook)
    for each in news:
        for user_id in hearers[int(each.subject_id)]:
            for webhook in asking[user_id]:
                yield Delivery(webhook=webhook, news=each, event=topic.code)
