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
    """Ready this thread's connection for a request or a task. It receives `request_started`."""
    if connection.connection is None or connection.in_atomic_block:
        return
    close_old_connections()
    last, _thread.used_at = getattr(_thread, "used_at", 0), time.monotonic()
    if _thread.used_at - last > TRUSTED_SECONDS and connection.connection and not connection.is_usable():
        connection.close()
