"""Reads the database as it stood at one moment, while others go on writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Make every query in the block see the same moment, without holding up writers. Do not write in it.

    Only here does a queryset's `iterator` fetch a chunk at a time from PostgreSQL.
    """
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with _deferred(connection), transaction.atomic():
            yield
    else:
        with _server_side_cursors(), transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


@contextmanager
def _server_side_cursors() -> Iterator[None]:
    # The settings are copied, since every thread's connection shares them.
    usual = connection.settings_dict
    connection.settings_dict = usual | {"DISABLE_SERVER_SIDE_CURSORS": False}
    try:
        yield
    finally:
        connection.settings_dict = usual


@contextmanager
def _deferred(sqlite: Any) -> Iterator[None]:
    """Begin SQLite's next transaction without its write lock, which the site's transactions usually take."""
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        yield
    finally:
        sqlite.transaction_mode = usual
