import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        """From the pool, skip any that the server has ended. Django's own check is a query a request."""
        connection = super().get_new_connection(conn_params)
        while self.pool and _has_been_ended(connection):
            connection.close()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection

    def preparing_cursor(self) -> CursorWrapper:
        """One whose statements the server keeps, planned.

        Not every query can go this way: such a statement has at most 65,535 parameters, and one plan for all
        their values.
        """
        self.close_if_health_check_failed()
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = psycopg.Cursor(self.connection)
        return self.make_debug_cursor(cursor) if self.queries_logged else self.make_cursor(cursor)


def _has_been_ended(connection: psycopg.Connection[Any]) -> bool:
    """An idle connection has nothing to read, unless the server has said goodbye or gone."""
    watcher = select.poll()
    watcher.register(connection.fileno(), select.POLLIN)
    return bool(watcher.poll(0))
