"""Runs real Celery workers and beat in threads of the web process, for a site with no services."""

import threading
from typing import Any

from celery import current_app
from celery.beat import Scheduler, Service
from celery.worker import WorkController

THREADS_BY_QUEUE = {"bouts": 2, "thinking": 2, "background": 2, "webhooks": 4}
START_SECONDS = 30


def start_workers() -> None:
    for queue, threads in THREADS_BY_QUEUE.items():
        _start_worker(queue, threads)


def start_beat() -> None:
    beat = Service(current_app, max_interval=1, scheduler_cls=Scheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()


def _start_worker(queue: str, threads: int) -> None:
    ready = threading.Event()

    def on_ready(consumer: Any) -> None:
        ready.set()

    # Which queues an app consumes is a setting of the app, so each worker must be up before the next is made.
    worker = WorkController(
        app=current_app,
        hostname=f"{queue}@embedded",
        queues=[queue],
        pool_cls="threads",
        concurrency=threads,
        # With a prefetch limit, this transport waits two seconds for acknowledgements whenever it is reached.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        ready_callback=on_ready,
    )
    threading.Thread(target=worker.start, name=f"{queue}-worker", daemon=True).start()
    if not ready.wait(START_SECONDS):
        raise RuntimeError(f"The worker for the {queue} queue did not start.")
