"""The fixed pool of threads on which a web process runs Django."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

# Threads that compete for one interpreter waste it, so there are few. The embedded site's also wait for
# SQLite and for work done aside, and no other process can answer meanwhile.
THREADS = 8 if settings.EMBEDDED_WORKER else 4

executor = ThreadPoolExecutor(THREADS, thread_name_prefix="web")


async def on_pool(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a function on a thread of the pool, where it may use the database as a view does."""

    def run() -> T:
        close_old_connections()
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(executor, run)
