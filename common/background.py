"""Hands work to Celery, and keeps heavy work away from live bouts."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar

import django
from celery import Task
from django.db import transaction
from django.utils import translation
from kombu.exceptions import OperationalError

P = ParamSpec("P")
R = TypeVar("R")

NICENESS = 19
PROMPT_NICENESS = 10
# A process is started only when the others are busy. This is one for each thread that may ask at once, so
# that a bot's move never waits for a PDF.
_MOST_PROCESSES = 5

_works_in_place = False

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
    """Run CPU-bound work that needs no database in a low-priority process, and wait for its result.

    In a process that answers requests, one busy thread would starve the rest. The work and its result must be
    picklable. It is done in the caller's language.
    """
    return _run_at(NICENESS, partial(function, *args, **kwargs))


def run_aside_promptly(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run work that a person is waiting for as `run_aside` does, but ahead of what that runs."""
    return _run_at(PROMPT_NICENESS, partial(function, *args, **kwargs))


def work_in_place() -> None:
    """Have this process do its own heavy work from now on. It is for a worker, which answers no requests."""
    global _works_in_place
    _works_in_place = True


def _run_at(niceness: int, work: Callable[[], R]) -> R:
    if _works_in_place:
        return work()
    try:
        return _side_processes(niceness).submit(_in_language, translation.get_language(), work).result()
    except BrokenProcessPool:
        _side_processes.cache_clear()
        raise


def _in_language(language: str | None, work: Callable[[], R]) -> R:
    with translation.override(language):
        return work()


@cache
def _side_processes(niceness: int) -> ProcessPoolExecutor:
    spawning = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(_MOST_PROCESSES, spawning, initializer=_step_aside, initargs=(niceness,))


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
