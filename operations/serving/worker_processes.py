"""Runs Celery workers and beat as processes of their own, for a site with a broker."""

import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from celery import current_app, signals
from celery.beat import Scheduler, Service
from django.conf import settings
from django.db import connection

from common.background import exit_with_parent, work_in_place
from common.db.lasting_connections import check_connection
from common.db.time_limits import IN_THE_BACKGROUND, WHILE_PEOPLE_WAIT, limit_waits
from common.errors import Refused
from common.web.warm_up import warm_up


@dataclass(frozen=True)
class Queue:
    prefetch: int
    """How many messages a worker takes for each of its processes, the one being run included."""
    niceness: int
    threads: int = 0
    """If its tasks mostly wait, it has so many threads in one process, instead of processes."""


QUEUES = {
    "bouts": Queue(prefetch=4, niceness=0),
    "thinking": Queue(prefetch=1, niceness=5),
    # A long job must not sit in a busy worker while another is idle, nor take a core from a live bout.
    "background": Queue(prefetch=1, niceness=10),
    # With a prefetch limit, threads would stand idle until the worker got round to acknowledging.
    "webhooks": Queue(prefetch=0, niceness=10, threads=8),
}
QUEUES_BY_WORKER = {"bouts": ("bouts", "thinking"), "background": ("background", "webhooks")}
"""What each `ringside worker` command runs. Every queue has processes of its own."""
_RESTART_SECONDS = 1


def require_broker() -> None:
    if settings.EMBEDDED_WORKER:
        raise Refused(
            "That needs a broker that processes can share: set CELERY_BROKER_URL to a Redis address. "
            "Without one, `ringside serve` does all the work in one process.",
            code="no_broker",
        )


def run_worker(name: str, processes: int, on_ready: Callable[[], None]) -> None:
    """Run a Celery worker for each queue of this name until told to stop, and start again any that dies.

    One worker could read several queues, but their tasks would then wait for the same processes.
    """
    keep_connections_between_tasks()
    work_in_place()
    warm_up()
    connection.close()  # Django's checks have opened one, which the forked processes must not share.
    forking = multiprocessing.get_context("fork")
    not_ready = forking.Value("i", len(QUEUES_BY_WORKER[name]))

    def ready() -> None:
        with not_ready:
            not_ready.value -= 1
            if not_ready.value == 0:
                on_ready()

    def start(queue: str) -> BaseProcess:
        worker = forking.Process(target=_work, args=(queue, processes, ready))
        worker.start()
        return worker

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers = {queue: start(queue) for queue in QUEUES_BY_WORKER[name]}
    try:
        while wait([worker.sentinel for worker in workers.values()]):
            time.sleep(_RESTART_SECONDS)
            workers |= {queue: start(queue) for queue, worker in workers.items() if not worker.is_alive()}
    except KeyboardInterrupt:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)
        # Each finishes the tasks that it has begun.
        for worker in workers.values():
            worker.terminate()
        for worker in workers.values():
            worker.join()


def _work(queue: str, processes: int, on_ready: Callable[[], None]) -> None:
    def ready(**kwargs: Any) -> None:
        on_ready()

    def lower_priority(**kwargs: Any) -> None:
        os.nice(QUEUES[queue].niceness)

    exit_with_parent()
    limit_waits(IN_THE_BACKGROUND if queue in QUEUES_BY_WORKER["background"] else WHILE_PEOPLE_WAIT)
    signals.worker_ready.connect(ready)
    if threads := QUEUES[queue].threads:
        lower_priority()
    else:
        signals.worker_process_init.connect(lower_priority)
    worker = current_app.Worker(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="threads" if threads else "prefork",
        concurrency=threads or processes,
        prefetch_multiplier=QUEUES[queue].prefetch,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        redirect_stdouts=False,
        quiet=True,
    )
    worker.start()
    sys.exit(worker.exitcode)


def run_beat() -> None:
    # Every sweep is safe to run early or twice, so the schedule needs no file.
    Service(current_app, max_interval=1, scheduler_cls=Scheduler).start()


def keep_connections_between_tasks() -> None:
    """Make a task reuse its database connection as a request does. Celery would reconnect for each."""
    current_app.conf["CELERY_DB_REUSE_MAX"] = sys.maxsize
    signals.task_prerun.connect(check_connection)
