"""Helpers for the few statements that live bouts make hundreds of times a second, written as plain SQL.

The ORM takes several times longer to build a small query than the database takes to run it. Use the ORM
everywhere else. These work on both databases.
"""

from collections.abc import Collection, Iterable, Sequence, Sized
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

import orjson
import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import DateTimeField, Field, JSONField, Model
from more_itertools import chunked

M = TypeVar("M", bound=Model)

_LARGEST_INTEGER = 2**63 - 1
# SQLite allows a statement only so many parameters.
_ROWS_A_STATEMENT = 100


def select(sql: str, *parameters: int | str | datetime) -> list[tuple[Any, ...]]:
    """Return the rows of a query. A number too large for any column matches nothing."""
    if any(isinstance(value, int) and abs(value) > _LARGEST_INTEGER for value in parameters):
        return []
    connection = connections[DEFAULT_DB_ALIAS]
    adapt = connection.ops.adapt_datetimefield_value
    with _cursor(connection) as cursor:
        cursor.execute(sql, [adapt(value) if isinstance(value, datetime) else value for value in parameters])
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    return rows


def places_for(values: Sized) -> str:
    """Return a placeholder for each of these values, as for `IN (...)`."""
    return ", ".join(["%s"] * len(values))


def from_json(text: str | None) -> Any:
    """Return the value of a JSON column, which a cursor gives as text."""
    return None if text is None else orjson.loads(text)


class Columns(Generic[M]):
    """Some columns of a model. As text they are a list for a SELECT, and `load` reads them back.

    The fields that are left out are deferred, as with a queryset's `defer`.
    """

    def __init__(self, model: type[M], *, only: Collection[str] = (), without: Collection[str] = ()) -> None:
        self.model, self.table = model, model._meta.db_table
        wanted = (field for field in model._meta.concrete_fields if field.name in only or not only)
        self.fields = [field for field in wanted if field.name not in without]
        self._names = [field.attname for field in self.fields]
        self._sql = ", ".join(f'{self.table}."{field.column}"' for field in self.fields)
        self._json = [at for at, field in enumerate(self.fields) if isinstance(field, JSONField)]
        self._times = [at for at, field in enumerate(self.fields) if isinstance(field, DateTimeField)]

    def __str__(self) -> str:
        return self._sql

    def __len__(self) -> int:
        return len(self.fields)

    def load(self, row: Sequence[Any], start: int = 0) -> M:
        """Return the instance whose columns begin at this place in a row."""
        values = list(row[start : start + len(self.fields)])
        for at in self._json:
            values[at] = from_json(values[at])
        for at in self._times:
            # SQLite keeps times in UTC, with no zone.
            if values[at] is not None and values[at].tzinfo is None:
                values[at] = values[at].replace(tzinfo=UTC)
        return self.model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    def where(self, condition: str, *parameters: int | str) -> list[M]:
        """Return the instances that meet a condition, which may go on to order or lock them."""
        rows = select(f"SELECT {self._sql} FROM {self.table} WHERE {condition}", *parameters)
        return [self.load(row) for row in rows]


def row_lock() -> str:
    """Return the clause for `select_for_update(no_key=True)`. SQLite has one writer, and needs none."""
    return "FOR NO KEY UPDATE" if connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""


def save_fields(row: Model, *names: str) -> None:
    """Save these fields as `row.save(update_fields=names)` would, for plain values and with no signals."""
    fields = [field for field in row._meta.concrete_fields if field.name in names]
    assert len(fields) == len(set(names)), f"{row._meta.label} lacks one of {names}"
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    _write(f"UPDATE {row._meta.db_table} SET {columns} WHERE id = %s", [*_values([row], fields), row.pk])


def insert(rows: Iterable[Model]) -> None:
    """Insert rows as `bulk_create` would, but without giving them their ids."""
    for batch in chunked(rows, _ROWS_A_STATEMENT):
        fields = [field for field in batch[0]._meta.concrete_fields if not field.primary_key]
        columns = ", ".join(f'"{field.column}"' for field in fields)
        places = ", ".join([f"({places_for(fields)})"] * len(batch))
        _write(f"INSERT INTO {batch[0]._meta.db_table} ({columns}) VALUES {places}", _values(batch, fields))


def _values(rows: Sequence[Model], fields: "Sequence[Field[Any, Any]]") -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [_value(field, getattr(row, field.attname), connection) for row in rows for field in fields]


def _value(field: "Field[Any, Any]", value: Any, connection: BaseDatabaseWrapper) -> Any:
    if isinstance(field, JSONField) and value is not None:
        # The default is for named tuples, which orjson does not know.
        return orjson.dumps(value, default=list, option=orjson.OPT_NON_STR_KEYS).decode()
    return field.get_db_prep_save(value, connection)


def _write(sql: str, values: Sequence[Any]) -> None:
    with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
        cursor.execute(sql, values)


def _cursor(connection: BaseDatabaseWrapper) -> CursorWrapper:
    """Return a cursor whose statements PostgreSQL can prepare, since planning one costs more than running it.

    The ORM's own cursor writes its values into each statement, so no two are the same. Django's log of
    queries can show only those.
    """
    if connection.vendor != "postgresql" or connection.queries_logged:
        return connection.cursor()
    connection.ensure_connection()
    return CursorWrapper(psycopg.Cursor(connection.connection), connection)
