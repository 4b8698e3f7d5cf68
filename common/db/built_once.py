"""Queries that are written with the ORM, and turned into SQL only once.

The ORM takes several times longer to build a small query than the database takes to run it, and far longer
if it has a long list of ids. These are for pages that would otherwise be slow. They work on both databases.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar

import orjson
from django.db.models import Expression, F, Lookup, Model, QuerySet, Value

from common.db.plain_sql import Columns, select

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

_VARIANTS_KEPT = 32


def built_once(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """Make a function that returns a `values_list` return its rows, by SQL that is kept for the next call.

    The function is called only once, with a stand-in for each positional argument. So it can do nothing with
    one but filter by it, or hand it to `Among` if it is a collection. Keyword arguments are real, and SQL is
    kept for each of their values: they suit a limit, or today's date. Rows are as the database gives them.
    """

    @lru_cache(_VARIANTS_KEPT)
    def statement(arguments: int, /, **constants: Any) -> tuple[str, tuple[Any, ...]]:
        stand_ins: Any = map(_Argument, range(arguments))
        return build(*stand_ins, **constants).query.sql_with_params()

    @wraps(build)
    def run(*arguments: P.args, **constants: P.kwargs) -> list[tuple[Any, ...]]:
        named: dict[str, Any] = constants
        sql, parameters = statement(len(arguments), **named)
        values = [_parameter(each) for each in arguments]
        return select(sql, *(values[each.place] if type(each) is _Argument else each for each in parameters))

    return run


class Among(Lookup[Any]):
    """A filter like `column__in=values`, which sends the values as one parameter however many they are.

    PostgreSQL then expects a hundred, and looks each up in an index. Told of a thousand, it would rather read
    the whole table, which is slower. Use one in a query: given two, it misjudges which to start from.
    """

    prepare_rhs = False

    def __init__(self, column: str, values: Collection[int | str]) -> None:
        super().__init__(F(column), values if isinstance(values, _Argument) else Value(_parameter(values)))

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return self._in(compiler, "SELECT value FROM json_each(%s)")

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        kind = self.lhs.output_field.cast_db_type(connection)
        return self._in(compiler, f"SELECT json_array_elements_text(%s)::{kind}")

    def _in(self, compiler: Any, rows: str) -> tuple[str, list[Any]]:
        (column, parameters), (_, values) = compiler.compile(self.lhs), compiler.compile(self.rhs)
        return f"{column} IN ({rows})", [*parameters, *values]


class Instances(Generic[M]):
    """Lets a query that is `built_once` give instances, as `select_related` and `annotate` would.

    The query asks for `values_list(*names)`, and `load` reads its rows.
    """

    def __init__(self, own: Columns[M], *annotations: str, **related: Columns[Any]) -> None:
        self._own, self._annotations, self._related = own, annotations, related
        theirs = (f"{name}__{field.name}" for name, columns in related.items() for field in columns.fields)
        self.names = [*(field.name for field in own.fields), *theirs, *annotations]

    def load(self, rows: Iterable[Sequence[Any]]) -> list[M]:
        return [self._instance(row) for row in rows]

    def _instance(self, row: Sequence[Any]) -> M:
        instance, start = self._own.load(row), len(self._own)
        for name, columns in self._related.items():
            if getattr(instance, f"{name}_id") is not None:
                setattr(instance, name, columns.load(row, start))
            start += len(columns)
        for name, value in zip(self._annotations, row[start:], strict=True):
            setattr(instance, name, value)
        return instance


class _Argument(Expression):
    """Stands in for a positional argument, in a query and then among its parameters."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def _parameter(value: Any) -> Any:
    is_collection = isinstance(value, Collection) and not isinstance(value, str)
    return orjson.dumps(list(value)).decode() if is_collection else value
