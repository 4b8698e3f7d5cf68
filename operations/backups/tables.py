"""Dumps and loads a table's rows as lines of JSON, which are the same for SQLite and PostgreSQL."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.core.management.color import no_style
from django.db import connection, connections
from django.db.models import Field, FileField, JSONField, Model, QuerySet, TextField
from django.db.models.functions import Cast
from more_itertools import chunked

ROWS_A_CHUNK = 500
AS_THEY_ARE = {
    *("AutoField", "BigAutoField", "BigIntegerField", "IntegerField", "SmallIntegerField"),
    *("PositiveBigIntegerField", "PositiveIntegerField", "PositiveSmallIntegerField"),
    *("BooleanField", "FloatField", "CharField", "FileField", "SlugField", "TextField"),
    # It travels as its text, which keeps the order of keys, and JSON's null apart from SQL's.
    "JSONField",
}
AS_TEXT = {"DateField", "DateTimeField", "TimeField", "DecimalField", "UUIDField"}

Progress = Callable[[int], object]
_encode = json.JSONEncoder(separators=(",", ":"), default=str).encode


def kind_of(field: "Field[Any, Any]") -> str:
    """Return the name of a column's type. A foreign key has that of the column that it points at."""
    target = getattr(field, "target_field", None)
    return kind_of(target) if target else field.get_internal_type()


class BackupTable:
    """One table of the database, with what a backup or a restore does to it."""

    def __init__(self, model: type[Model]) -> None:
        self.name, self.label = model._meta.db_table, model._meta.label
        self.fields = [
            field for field in model._meta.concrete_fields if field.model is model and not field.generated
        ]
        self.columns = [str(field.column) for field in self.fields]
        self.rows: QuerySet[Any] = QuerySet(model).order_by("pk")
        self._id = model._meta.auto_field
        self._quoted = connection.ops.quote_name(self.name)

    def uploads(self) -> Iterator[str]:
        for field in self.fields:
            if isinstance(field, FileField):
                yield from self.rows.filter(**{f"{field.name}__gt": ""}).values_list(field.name, flat=True)

    def dump(self, progress: Progress) -> Iterator[bytes]:
        columns = [
            Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
            for field in self.fields
        ]
        rows = self.rows.values_list(*columns).iterator(ROWS_A_CHUNK)
        for chunk in chunked(rows, ROWS_A_CHUNK):
            yield "".join(f"{_encode(row)}\n" for row in chunk).encode()
            progress(len(chunk))

    def load(self, columns: list[str], lines: Iterable[bytes], progress: Progress) -> None:
        """Insert the rows of a dump, whose lines have the table's columns in the order of `columns`."""
        names = ", ".join(map(connection.ops.quote_name, columns))
        chunks = self._decode(columns, iter(lines), progress)
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {self._quoted} ({names}) FROM STDIN") as copy:
                    for chunk in chunks:
                        for row in chunk:
                            copy.write_row(row)
            else:
                insert = f"INSERT INTO {self._quoted} ({names}) VALUES ({', '.join(['%s'] * len(columns))})"
                for chunk in chunks:
                    cursor.executemany(insert, chunk)

    def _decode(self, columns: list[str], lines: Iterator[bytes], progress: Progress) -> Iterator[list[Any]]:
        by_column = dict(zip(self.columns, self.fields, strict=True))
        fields = enumerate(by_column[column] for column in columns)
        parsed = [(place, field) for place, field in fields if kind_of(field) in AS_TEXT]
        database = connections[self.rows.db]
        for chunk in chunked(map(json.loads, lines), ROWS_A_CHUNK):
            for row in chunk:
                for place, field in parsed:
                    if row[place] is not None:
                        row[place] = field.get_db_prep_save(field.to_python(row[place]), database)
            yield chunk
            progress(len(chunk))

    def last_id(self) -> int | None:
        if self._id is None:
            return None
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(f"SELECT last_value - (NOT is_called)::int FROM {self._sequence()}")
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            return int(cursor.fetchone()[0] or 0)

    def continue_after(self, last_id: int | None) -> None:
        """Make new rows take ids above `last_id`, since the audit log and old links may name deleted rows."""
        if self._id is None:
            return
        last = max(int(last_id or 0), self.rows.values_list("pk", flat=True).last() or 0)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # Unlike `setval`, this is undone if the restore fails.
                cursor.execute(f"ALTER SEQUENCE {self._sequence()} RESTART WITH {last + 1}")
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [self.name, last])

    def _sequence(self) -> str:
        assert self._id is not None
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [self._quoted, self._id.column])
            return str(cursor.fetchone()[0])

    def keep_others_out(self) -> None:
        """Lock the table until the transaction ends. On SQLite, having begun one is enough."""
        self._on_postgresql(f"LOCK TABLE {self._quoted}")

    def analyse(self) -> None:
        """Refresh PostgreSQL's statistics, or it would plan its first queries for an empty table."""
        self._on_postgresql(f"ANALYZE {self._quoted}")

    def _on_postgresql(self, statement: str) -> None:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(statement)

    def drop(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": self._quoted})

    @staticmethod
    def empty(tables: Iterable["BackupTable"]) -> None:
        operations = connection.ops
        operations.execute_sql_flush(operations.sql_flush(no_style(), [table.name for table in tables]))
