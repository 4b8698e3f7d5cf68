"""Replaces a thread's lasting connection if the server ended it while it was idle.

Django's own health check would add a query to every request and task, however soon it followed the last.
"""

import threading
import time

from django.db import close_old_connections, connection

# A connection that ends within this of its last use fails one request, as one that ends during it would.
TRUSTED_SECONDS = 0.5

_thread = threading.local()


def check_connection(**kwargs: object) -> None:
    """Ready this thread's connection for work outside a request, such as a task."""
    if connection.connection is not None and not connection.in_atomic_block:
        close_old_connections()
        close_if_ended()


def close_if_ended(**kwargs: object) -> None:
    """Close this thread's connection if the server has ended it. It receives `request_started`."""
    if connection.connection is None or connection.in_atomic_block:
        return
    last, _thread.used_at = getattr(_thread, "used_at", 0), time.monotonic()
    if _thread.used_at - last > TRUSTED_SECONDS and not connection.is_usable():
        connection.close()
