"""JSON: a list of objects, alone or inside an object."""

import json

from tabular.table import Limits, RowMaker, Table, UnreadableTable, check_width, clean


def read_json(text: str, limits: Limits) -> list[Table]:
    try:
        content = json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise UnreadableTable(
            f"The JSON is broken on line {error.lineno}: {error.msg}.", error.lineno
        ) from None
    except RecursionError:
        raise UnreadableTable("The JSON is nested too deeply.") from None
    maker = RowMaker(limits)
    lists = content if isinstance(content, dict) else {"": content}
    return [_table(name, items, maker) for name, items in lists.items() if isinstance(items, list)]


def _table(name: str, items: list[object], maker: RowMaker) -> Table:
    """The keys are row 0, so that a row's line is its place in the list."""
    maker.limits.check_rows(len(items))
    objects = [item for item in items if isinstance(item, dict)]
    if objects and len(objects) < len(items):
        raise UnreadableTable("The JSON list must hold objects only, one for each row.")
    keys = list(dict.fromkeys(key for item in objects for key in item))
    check_width(len(keys))
    rows = ([_as_text(item.get(key)) for key in keys] for item in objects)
    return Table(clean(name[:200]), maker.rows([(0, keys)]) + maker.rows(enumerate(rows, 1)))


def _as_text(value: object) -> str:
    return str(value) if isinstance(value, str | bool) else ""
