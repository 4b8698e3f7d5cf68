"""Reads JSON that holds a list of objects, alone or inside an object."""

import json
from operator import or_

from django.utils.translation import gettext

from tabular.table import MAX_CELL_LENGTH, Limits, RowMaker, Table, UnreadableTable, check_width, clean


def read_json(text: str, limits: Limits) -> list[Table]:
    try:
        content = json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        detail = gettext("The JSON is broken on line %(line)d: %(cause)s.")
        raise UnreadableTable(detail % {"line": error.lineno, "cause": error.msg}, error.lineno) from None
    except RecursionError:
        raise UnreadableTable(gettext("The JSON is nested too deeply.")) from None
    maker = RowMaker(limits)
    lists = content if isinstance(content, dict) else {"": content}
    return [_table(name, items, maker) for name, items in lists.items() if isinstance(items, list)]


def _table(name: str, items: list[object], maker: RowMaker) -> Table:
    """Return a list as a table. The keys are row 0, so that a row's line is its place in the list."""
    maker.limits.check_rows(len(items))
    objects = [item for item in items if isinstance(item, dict)]
    if objects and len(objects) < len(items):
        raise UnreadableTable(gettext("The JSON list must hold objects only, one for each row."))
    inner = list(map(_inner_values, objects))
    # The inner keys come last, so that a row's own keys are numbered as the file shows them.
    keys = list(dict.fromkeys(key for item in (*objects, *inner) for key in item))
    check_width(len(keys))
    rows = ([_as_text(item.get(key)) for key in keys] for item in map(or_, inner, objects))
    return Table(clean(name[:200]), maker.rows([(0, keys)]) + maker.rows(enumerate(rows, 1)))


def _inner_values(item: dict[str, object]) -> dict[str, object]:
    """Return what the objects inside a row hold besides their names, under keys such as `opponent id`."""
    objects = ((key, value) for key, value in item.items() if isinstance(value, dict))
    return {
        f"{key} {inner}": part for key, value in objects for inner, part in value.items() if inner != "name"
    }


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("name")
    if isinstance(value, list):
        return ", ".join(part for part in value if isinstance(part, str))[:MAX_CELL_LENGTH]
    return str(value) if isinstance(value, str | bool) else ""
