"""Runs Celery workers and beat as processes of their own, for a site with a broker."""

import os
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from celery import current_app, signals
from celery.beat import Scheduler, Service
from django.conf import settings
from django.db import close_old_connections, connection

from common.errors import Refused
from common.web.warm_up import warm_up


@dataclass(frozen=True)
class Queue:
    prefetch: int
    """How many messages a worker takes for each of its processes, the one being run included."""
    niceness: int


QUEUES = {
    "bouts": Queue(prefetch=4, niceness=0),
    # A long job must not sit in a busy worker while another is idle, nor take a core from a live bout.
    "background": Queue(prefetch=1, niceness=10),
}


def require_broker() -> None:
    if settings.EMBEDDED_WORKER:
        raise Refused(
            "That needs a broker that processes can share: set CELERY_BROKER_URL to a Redis address. "
            "Without one, `ringside serve` does all the work in one process.",
            code="no_broker",
        )


def run_worker(queue: str, processes: int, on_ready: Callable[[], None]) -> None:
    def ready(**kwargs: Any) -> None:
        on_ready()

    def forked(**kwargs: Any) -> None:
        os.nice(QUEUES[queue].niceness)

    keep_connections_between_tasks()
    warm_up()
    signals.worker_ready.connect(ready)
    signals.worker_process_init.connect(forked)
    worker = current_app.Worker(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="prefork",
        concurrency=processes,
        prefetch_multiplier=QUEUES[queue].prefetch,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        redirect_stdouts=False,
        quiet=True,
    )
    connection.close()  # Django's checks have opened one, which the forked processes must not share.
    worker.start()
    sys.exit(worker.exitcode)


def run_beat() -> None:
    # Every sweep is safe to run early or twice, so the schedule needs no file.
    Service(current_app, max_interval=1, scheduler_cls=Scheduler).start()


def keep_connections_between_tasks() -> None:
    """Make a task reuse its database connection as a request does. Celery would reconnect for each."""
    current_app.conf["CELERY_DB_REUSE_MAX"] = sys.maxsize
    signals.task_prerun.connect(_check_connection)
    signals.task_postrun.connect(_check_connection)


def _check_connection(**kwargs: Any) -> None:
    close_old_connections()
