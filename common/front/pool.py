"""The fixed pools of threads on which a web process runs Django."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar
from wsgiref.types import WSGIEnvironment

from django.conf import settings

from common.capped.running import AT_ONCE
from common.db.lasting_connections import check_connection
from common.front.limits import file_limit_at

P = ParamSpec("P")
T = TypeVar("T")

# Threads that compete for one interpreter waste it, so there are few. The embedded site's also wait for
# SQLite and for work done aside, and no other process can answer meanwhile.
THREADS = 8 if settings.EMBEDDED_WORKER else 4

executor = ThreadPoolExecutor(THREADS, thread_name_prefix="web")
# Drawing is slow and anyone may ask for it, so it queues for threads of its own.
IMAGE_THREADS, PRINT_THREADS = 2, 1
images = ThreadPoolExecutor(IMAGE_THREADS, thread_name_prefix="images")
prints = ThreadPoolExecutor(PRINT_THREADS, thread_name_prefix="prints")
# Only so many files are read at once, so further uploads wait here, where they hold no thread.
uploads = ThreadPoolExecutor(AT_ONCE, thread_name_prefix="uploads")


def executor_for(environ: WSGIEnvironment) -> ThreadPoolExecutor:
    """Return the pool that answers this request."""
    method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
    if path.startswith("/static/"):
        return executor
    if path.endswith((".png", ".jpg")):
        return images
    if path.endswith((".pdf", "/print/")):
        return prints
    # A pasted guest list is read as a file is.
    may_be_file = environ.get("CONTENT_TYPE", "").lower().startswith("multipart/") or path.endswith(
        "/guests/"
    )
    return uploads if may_be_file and file_limit_at(method, path) else executor


async def on_pool(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a function on a thread of the pool, where it may use the database as a view does."""

    def run() -> T:
        check_connection()
        return function(*args, **kwargs)

    return await asyncio.get_running_loop().run_in_executor(executor, run)
