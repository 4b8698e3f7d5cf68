"""The SQLite backend, whose writers wait their turn in a queue."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
_WRITE = re.compile(
    r"\s*(WITH\b.*\b)?(INSERT|UPDATE|DELETE|REPLACE)\s|\s*(CREATE|DROP|ALTER|VACUUM|ANALYZE|REINDEX)\b",
    re.IGNORECASE | re.DOTALL,
)


class Cursor(base.SQLiteCursorWrapper):
    """A cursor that waits its turn for a write outside any transaction."""

    database: "DatabaseWrapper"
    _has_turn = False

    def execute(self, query: str, params: Any = None) -> Any:
        return self._in_turn(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        return self._in_turn(super().executemany, query, param_list)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _in_turn(self, run: Callable[[str, Any], Any], query: str, params: Any) -> Any:
        if self.database.has_turn or not _WRITE.match(query):
            return run(query, params)
        self.database.take_turn()
        self._has_turn = True
        try:
            run(query, params)
        except BaseException:
            self._end_turn()
            raise
        # A write that returns rows is not committed until they have been read, so `close` ends its turn.
        if self.description is None:
            self._end_turn()
        return self

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self.database.end_turn()


class DatabaseWrapper(base.DatabaseWrapper):
    """The threads of a process take turns to write.

    Left to SQLite, one that finds the file locked sleeps for longer each time, so on a busy site newer
    writers pass it again and again.
    """

    transaction_mode: Any
    _turn: "threading.Lock | None" = None

    @property
    def has_turn(self) -> bool:
        return self._turn is not None

    def take_turn(self) -> None:
        turn = _turns[str(self.settings_dict["NAME"])]
        if not turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._turn = turn

    def end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.release()

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.database = self
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode == "IMMEDIATE":
            self.take_turn()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self.end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Let the next thread write. Django calls this after every commit or rollback, unless it closes."""
        self.end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self.end_turn()
