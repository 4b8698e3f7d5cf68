"""Hands work to Celery, and keeps heavy work away from live bouts."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, ParamSpec, TypeVar

import django
from celery import Task
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

P = ParamSpec("P")
R = TypeVar("R")

NICENESS = 19

logger = logging.getLogger(__name__)


def queue_after_commit(task: "Task[Any, Any]", *args: object) -> None:
    """Queue a task once the transaction commits.

    The work owed must already be a row: the message may be lost or come twice, and a sweep covers a loss.
    """

    def send() -> None:
        try:
            task.apply_async(args, retry=False)
        except OperationalError as error:
            logger.warning("The broker is unreachable, so %s waits for the sweep: %s", task.name, error)

    transaction.on_commit(send)


def run_aside(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run CPU-bound work that needs no database, and wait for its result.

    The embedded worker shares its interpreter with the web server, where one busy thread starves the
    rest, so there the work goes to a low-priority process. It and its result must be picklable.
    """
    if not settings.EMBEDDED_WORKER:
        return function(*args, **kwargs)
    try:
        return _side_processes().submit(function, *args, **kwargs).result()
    except BrokenProcessPool:
        _side_processes.cache_clear()
        raise


@cache
def _side_processes() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(
        mp_context=multiprocessing.get_context("spawn"), initializer=_step_aside, initargs=(NICENESS,)
    )


def _step_aside(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    exit_with_parent()
    # The work may translate its messages, which needs the apps to be loaded.
    django.setup()


def exit_with_parent() -> None:
    """End this spawned process when its parent ends, even by `kill -9`."""
    parent = multiprocessing.parent_process()
    if parent is None:
        return

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
