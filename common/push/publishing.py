"""Tells the web processes that something has changed, so that their streams look at it again.

An announcement is only a nudge. It may be lost, since every stream is also checked against the database.
"""

import logging
import time
from functools import cache, partial

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from common.cache import RETRY_SECONDS

REDIS_CHANNEL = "ringside.push"

# Sent with `topics` for an announcement that does not go through Redis.
announced_here = Signal()

logger = logging.getLogger(__name__)


def topic(kind: str, key: int) -> str:
    """Return the name under which changes to one thing are announced, such as "bout:12"."""
    return f"{kind}:{key}"


def announce(kind: str, *keys: int) -> None:
    """Announce, once the transaction commits, that the things of this kind with these ids have changed."""
    if keys:
        transaction.on_commit(partial(_publish, [topic(kind, key) for key in keys]))


def _publish(topics: list[str]) -> None:
    if not (settings.PUSH_REDIS_URL and _publisher(settings.PUSH_REDIS_URL).publish(topics)):
        announced_here.send(None, topics=topics)


class _Publisher:
    """Publishes to Redis, and leaves it alone for a while after a failure so that commits do not wait."""

    def __init__(self, url: str) -> None:
        self.redis = Redis.from_url(
            url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), retries=0)
        )
        self.retry_at = 0.0

    def publish(self, topics: list[str]) -> bool:
        if time.monotonic() < self.retry_at:
            return False
        try:
            self.redis.publish(REDIS_CHANNEL, " ".join(topics))
        except RedisError as error:
            self.retry_at = time.monotonic() + RETRY_SECONDS
            logger.warning("Redis failed, so streams must find changes in the database for now: %s", error)
            return False
        return True


_publisher = cache(_Publisher)
