"""The program that forks a capped process for each job, one at a time. Its argument is a socket to the site.

It keeps the readers imported, so a job starts in milliseconds, and it never holds a user's file. It ends
when the site does, or when a job is stopped, with the cause as its exit status.
"""

import faulthandler
import gc
import os
import pickle
import resource
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

import django
from django.conf import settings
from django.utils import translation
from django.utils.module_loading import import_string

import games.translation
from common.capped.protocol import MEGABYTE, Budget, Cause, Job

_CAUSE_BY_SIGNAL: dict[int, Cause] = {
    signal.SIGXCPU: Cause.TIME,
    signal.SIGALRM: Cause.TIME,
    # This is how Rust and C++ end when they are refused memory.
    signal.SIGABRT: Cause.MEMORY,
}


def serve(site: Connection) -> int:
    """Run the site's jobs until one is stopped, and return the cause."""
    while True:
        job: Job = site.recv()
        if not settings.configured:
            settings.configure(**job.settings)
            django.setup()
        games.translation.use(translation)
        translation.activate(job.language or settings.LANGUAGE_CODE)
        function = import_string(job.function)
        if job.warm_up:
            job.warm_up()
        # Or each job's first collection would copy every page that it shares with this process.
        gc.freeze()
        if (child := os.fork()) == 0:
            os._exit(_do(job, function, site))
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            return status if status > 0 else _CAUSE_BY_SIGNAL.get(-status, Cause.CRASH)


def _do(job: Job, function: Callable[..., object], site: Connection) -> int:
    """Make the call, and send the site its result or its exception. Return an exit status."""
    try:
        _cap(job.budget)
        os.nice(job.niceness)
        reply = pickle.dumps(_call(function, site.recv()))
        if len(reply) > job.budget.result_megabytes * MEGABYTE:
            return Cause.RESULT
        site.send_bytes(reply)
    except MemoryError:
        return Cause.MEMORY
    except BaseException:
        traceback.print_exc()
        return Cause.CRASH
    return 0


def _call(function: Callable[..., object], args: tuple[object, ...]) -> tuple[object, Exception | None]:
    try:
        return function(*args), None
    except MemoryError:
        raise
    except Exception as error:
        error.add_note(f"In the capped process:\n{traceback.format_exc()}")
        return None, error


def _cap(budget: Budget) -> None:
    for kind, most in (
        (resource.RLIMIT_DATA, budget.megabytes * MEGABYTE),
        (resource.RLIMIT_CPU, budget.seconds),
        (resource.RLIMIT_CORE, 0),
    ):
        # The operator's own limit is already the lower one.
        with suppress(ValueError):
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
    signal.alarm(3 * budget.seconds)


if __name__ == "__main__":
    faulthandler.enable()
    with suppress(EOFError, ConnectionError):
        sys.exit(serve(Connection(int(sys.argv[1]))))
