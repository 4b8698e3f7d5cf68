"""Queries that are compiled once, for the few that live bouts make hundreds of times a second.

Building and compiling a small query costs Django about twice as much as running it and reading its rows.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")

_LARGEST_INTEGER = 2**63 - 1


class _Argument(Expression):
    """Holds an argument's place among the parameters of the SQL."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turns a function that gives a queryset into one that gives its rows.

    The function runs once, so it may use its arguments only as values to filter by. They go to the
    database as they are, so they must be whole numbers or text.
    """
    compiled: list[tuple[Any, Any, str, Any]] = []

    @wraps(build)
    def run(*arguments: int | str) -> list[Row]:
        if any(isinstance(value, int) and abs(value) > _LARGEST_INTEGER for value in arguments):
            return []
        if not compiled:
            rows = build(*map(_Argument, range(len(arguments))))
            compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
            compiled.append((rows, compiler, *compiler.as_sql()))
        rows, compiler, sql, parameters = compiled[0]
        values = tuple(
            arguments[each.position] if isinstance(each, _Argument) else each for each in parameters
        )
        # Copies, since threads share the originals. The queryset then reads its rows as it always does.
        rows, compiler = _shallow(rows), _shallow(compiler)
        rows._query = _shallow(rows.query)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, values)
        rows.query.get_compiler = lambda *args, **kwargs: compiler
        return list(rows._iterable_class(rows))

    return run


def _shallow(original: Any) -> Any:
    # `copy.copy` would run a queryset, to pickle its rows.
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
