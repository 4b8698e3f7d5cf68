"""The PostgreSQL backend, which can prepare statements and skips connections that have ended."""

import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        """Take a connection from the pool, skipping any that the server has ended.

        Django's own check would cost a query for every request.
        """
        connection = super().get_new_connection(conn_params)
        while self.pool and _has_been_ended(connection):
            connection.close()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection

    def preparing_cursor(self) -> CursorWrapper:
        """Return a cursor whose statements the server plans once and keeps.

        Not every query can use it: such a statement has at most 65,535 parameters, and one plan for all their
        values.
        """
        self.close_if_health_check_failed()
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = psycopg.Cursor(self.connection)
        return self.make_debug_cursor(cursor) if self.queries_logged else self.make_cursor(cursor)


def _has_been_ended(connection: psycopg.Connection[Any]) -> bool:
    """Return whether the server has closed an idle connection, which then has something to read."""
    watcher = select.poll()
    watcher.register(connection.fileno(), select.POLLIN)
    return bool(watcher.poll(0))
