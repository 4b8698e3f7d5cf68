"""Checks the broker, the cache, each queue's workers, and the sweep that keeps the clocks."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from queue import Empty

from celery import current_app
from django.conf import settings
from django.utils import timezone
from kombu import Connection, Producer
from kombu.exceptions import KombuError
from redis import Redis, RedisError

from bouts.models import Pulse
from operations.doctor.findings import Finding, Part, cause
from operations.serving.worker_processes import QUEUES_BY_WORKER
from operations.tasks import answer_doctor

BROKER, CACHE, CLOCKS = Part("broker"), Part("cache"), Part("clocks")
_CONNECT_SECONDS = 2
# The sweep runs every second, and the site itself counts a silence of more than five as downtime.
_RECENT = timedelta(seconds=5)


def check_broker_and_queues(seconds: int) -> Iterator[Finding]:
    """Send a task down each queue, and give its workers so many seconds to answer."""
    if settings.EMBEDDED_WORKER:
        yield BROKER.ok("None is needed: the workers run inside `ringside serve`.")
        return
    try:
        with current_app.connection_for_write(settings.CELERY_BROKER_URL) as broker:
            broker.connect()  # Left to itself, it would try again and again.
            silent = _silent_queues(broker, seconds)
    except (KombuError, RedisError, OSError, LookupError, ValueError) as error:
        yield BROKER.problem(
            f"The broker cannot be used, so no worker was asked: {cause(error)}.",
            "Start Redis, and check the host, port and password in CELERY_BROKER_URL.",
        )
        return
    yield BROKER.ok(f"{broker.as_uri()} takes messages.")
    for worker, queues in QUEUES_BY_WORKER.items():
        for queue in queues:
            part = Part(f"{queue} queue")
            if queue in silent:
                yield part.problem(
                    f"No worker answered within {seconds} s.",
                    f"Start `ringside worker {worker}`. If it is running, read its log: it may be busy "
                    "with long jobs, have other settings, or be of an earlier version.",
                )
            else:
                yield part.ok("A worker answered.")


def _silent_queues(broker: Connection, seconds: int) -> set[str]:
    silent = {queue for queues in QUEUES_BY_WORKER.values() for queue in queues}
    reply_to = f"doctor-{secrets.token_hex(8)}"
    with broker.SimpleBuffer(reply_to) as replies:
        producer = Producer(broker)
        deadline = time.monotonic() + seconds
        for queue in silent:
            answer_doctor.apply_async((reply_to, queue), queue=queue, expires=seconds, producer=producer)
        with suppress(Empty):
            while silent and (left := deadline - time.monotonic()) > 0:
                silent.discard(replies.get(timeout=left).payload)
        replies.queue.delete()
    return silent


def check_cache() -> Iterator[Finding]:
    """Check the cache's Redis, if that is not the broker."""
    url = settings.PUSH_REDIS_URL
    if url in ("", settings.CELERY_BROKER_URL):
        return
    try:
        with Redis.from_url(
            url, socket_connect_timeout=_CONNECT_SECONDS, socket_timeout=_CONNECT_SECONDS
        ) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        yield CACHE.problem(
            f"The cache cannot be used: {cause(error)}.",
            "Start its Redis, and check the host, port and password in CACHE_URL.",
        )
    else:
        yield CACHE.ok("Its Redis answers.")


def check_clocks(seconds: int) -> Finding:
    """Wait so many seconds for a sign of the sweep, which needs a web process, beat and the bouts queue."""
    deadline = time.monotonic() + seconds
    while not Pulse.objects.filter(at__gte=timezone.now() - _RECENT).exists():
        if time.monotonic() >= deadline:
            return _stopped_clocks()
        time.sleep(0.5)
    return CLOCKS.ok("The sweep is running, and so are the clocks of live bouts.")


def _stopped_clocks() -> Finding:
    pulse = Pulse.objects.first()
    return CLOCKS.problem(
        f"The sweep last ran at {timezone.localtime(pulse.at):%Y-%m-%d %H:%M:%S %Z}, so clocks stand still."
        if pulse
        else "The sweep has never run.",
        "Start `ringside serve`. If it is running, its workers are stuck: read its log, and restart it."
        if settings.EMBEDDED_WORKER
        else "Start whichever is stopped of `ringside beat`, `ringside worker bouts` and `ringside serve`.",
    )
