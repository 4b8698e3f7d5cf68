"""Hands jobs to capped processes, and bounds how many run and how many wait."""

import logging
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from multiprocessing import Pipe
from typing import Any, TypeVar, cast

from django.conf import settings
from django.utils.translation import get_language, gettext

from common.capped.protocol import MEGABYTE, Budget, Cause, Job, Stopped
from common.errors import TooMany

R = TypeVar("R")

# Each process runs this many jobs at once for visitors, and as many again for tasks and commands.
AT_ONCE = 2
# Where nothing queues uploads ahead of Django, a visitor holds a web thread while they wait here.
MOST_VISITORS = 3
WAIT_SECONDS = 5
NICENESS = 10
# A job gets only what Python and translation need. The rest holds the site's secrets.
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
_SETTINGS = ("USE_I18N", "LANGUAGE_CODE", "LOCALE_PATHS", "TIME_ZONE")

logger = logging.getLogger(__name__)


def run_capped(
    budget: Budget,
    function: Callable[..., R] | str,
    *args: object,
    in_background: bool = False,
    warm_up: Callable[[], object] | None = None,
) -> R:
    """Call a function in a new process, and return its result or raise its exception.

    The function has no database, and its arguments and result must be picklable. Give its dotted name if
    the site should not import it. `Stopped` is raised if it goes over the budget or crashes. A visitor who
    gets no turn soon is refused with `TooMany`, whereas work `in_background` waits.

    `warm_up` runs before the process is forked, so that what it loads is there for later jobs too.
    """
    passed_on = {name: getattr(settings, name) for name in _SETTINGS}
    name = function if isinstance(function, str) else f"{function.__module__}.{function.__name__}"
    job = Job(name, warm_up, budget, NICENESS, get_language(), passed_on)
    pool = _pool(os.getpid())
    with pool.background_turns if in_background else pool.visitors_turn():
        result, error = pool.run(job, args)
    if error:
        raise error
    return cast(R, result)


class _Launcher:
    """A running `common.capped.launcher`."""

    def __init__(self) -> None:
        self._output = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._connection, theirs = Pipe()
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "common.capped.launcher", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=self._output,
                stderr=self._output,
                pass_fds=[theirs.fileno()],
                env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Job, args: tuple[object, ...]) -> Any:
        self._output.seek(0)
        self._output.truncate()
        try:
            self._connection.send(job)
            self._connection.send(args)
            reply = self._connection.recv_bytes(job.budget.result_megabytes * MEGABYTE)
        except (EOFError, OSError):
            raise Stopped(self._why_stopped(job)) from None
        return pickle.loads(reply)

    def _why_stopped(self, job: Job) -> Cause:
        self._connection.close()
        status = self._process.wait()
        cause = next((each for each in Cause if each == status), Cause.CRASH)
        with self._output as output:
            output.seek(max(0, output.tell() - 2000))
            level = logging.ERROR if cause is Cause.CRASH else logging.WARNING
            logger.log(level, "%s was stopped (%s): %r", job.function, cause.name, output.read())
        return cause


class _Pool:
    """One process's turns, and its launchers that have nothing to do."""

    def __init__(self) -> None:
        self.background_turns = threading.Semaphore(AT_ONCE)
        self._visitors_turns = threading.Semaphore(AT_ONCE)
        self._visitors = threading.Semaphore(MOST_VISITORS)
        self._idle: list[_Launcher] = []
        self._lock = threading.Lock()

    @contextmanager
    def visitors_turn(self) -> Iterator[None]:
        with _holding(self._visitors, 0), _holding(self._visitors_turns, WAIT_SECONDS):
            yield

    def run(self, job: Job, args: tuple[object, ...]) -> Any:
        with self._lock:
            self._idle = [launcher for launcher in self._idle if launcher.is_running]
            launcher = self._idle.pop() if self._idle else _Launcher()
        reply = launcher.run(job, args)
        with self._lock:
            self._idle.append(launcher)
        return reply


@cache
def _pool(process_id: int) -> _Pool:
    """Return this process's pool. A forked worker must not share its parent's."""
    return _Pool()


@contextmanager
def _holding(places: threading.Semaphore, seconds: float) -> Iterator[None]:
    if not places.acquire(timeout=seconds):
        detail = gettext("The site is busy reading other files. Send yours again in a few seconds.")
        raise TooMany(detail, retry_after=WAIT_SECONDS, code="busy")
    try:
        yield
    finally:
        places.release()
