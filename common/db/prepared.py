"""Prepares once the few statements that live bouts make hundreds of times a second.

Compiling a small query, in Django and then in PostgreSQL, costs about twice as much as running it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet

Row = TypeVar("Row")

_LARGEST_INTEGER = 2**63 - 1
# Each number of rows is a statement of its own, and a connection keeps a hundred.
_ROWS_A_STATEMENT = 16


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turns a function that gives a queryset into one that gives its rows.

    The function runs once, so it may use its arguments only as values to filter by. They go to the
    database as they are, so they must be whole numbers or text.
    """

    @wraps(build)
    def run(*arguments: int | str) -> list[Row]:
        if any(isinstance(value, int) and abs(value) > _LARGEST_INTEGER for value in arguments):
            return []
        return compiled(build, len(arguments)).rows(arguments)

    return run


def save_fields(row: Model, *names: str) -> None:
    """Save these fields as `row.save(update_fields=names)` would, for plain values and with no signals."""
    fields = [field for field in row._meta.concrete_fields if field.name in names]
    assert len(fields) == len(set(names)), f"{row._meta.label} lacks one of {names}"
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    _execute(f'UPDATE "{row._meta.db_table}" SET {columns} WHERE id = %s', [*_values([row], fields), row.pk])


def insert(rows: Iterable[Model]) -> None:
    """Insert rows as `bulk_create` would, but without giving them their ids."""
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_A_STATEMENT)):
        fields = [field for field in batch[0]._meta.concrete_fields if not field.primary_key]
        columns = ", ".join(f'"{field.column}"' for field in fields)
        places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(batch))
        _execute(
            f'INSERT INTO "{batch[0]._meta.db_table}" ({columns}) VALUES {places}', _values(batch, fields)
        )


def _values(rows: Sequence[Model], fields: "Sequence[Field[Any, Any]]") -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows for field in fields
    ]


class _Argument(Expression):
    """Holds an argument's place among the parameters of the SQL."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Query:
    def __init__(self, queryset: Any) -> None:
        self.queryset = queryset
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        converters = self.compiler.get_converters([column for column, *_ in self.compiler.select])
        self.compiler.get_converters = lambda columns: converters

    def rows(self, arguments: Sequence[int | str]) -> list[Any]:
        values = [arguments[each.position] if type(each) is _Argument else each for each in self.parameters]
        if not (found := _execute(self.sql, values)):
            return []
        # Copies, since threads share the originals. The queryset then reads its rows as it always does.
        queryset, query, compiler = map(_shallow, (self.queryset, self.queryset.query, self.compiler))
        compiler.execute_sql = lambda *args, **kwargs: [found]
        query.get_compiler = lambda *args, **kwargs: compiler
        queryset._query, queryset._db = query, DEFAULT_DB_ALIAS
        return list(queryset._iterable_class(queryset))


@cache
def compiled(build: Callable[..., QuerySet[Any, Any]], arguments: int) -> _Query:
    return _Query(build(*map(_Argument, range(arguments))))


def _execute(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    connection = connections[DEFAULT_DB_ALIAS]
    # SQLite keeps its statements without being asked.
    with getattr(connection, "preparing_cursor", connection.cursor)() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if sql.startswith("SELECT") else []


def _shallow(original: Any) -> Any:
    # `copy.copy` would run a queryset, to pickle its rows.
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
