"""Finds a table's row of headings, and what each column means."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from games.text import fold
from tabular.table import SPARE_ROWS, Row, Table, without_footnotes

Meaning = TypeVar("Meaning")


class Headings(Generic[Meaning]):
    """Knows the names that each meaning goes by, best first.

    Case, accents, spaces and punctuation are ignored.
    """

    def __init__(self, names: Mapping[Meaning, Iterable[str]]) -> None:
        self._known = {
            _key(name): (meaning, rank) for meaning, its in names.items() for rank, name in enumerate(its)
        }

    def look_up(self, heading: str) -> tuple[Meaning, int] | None:
        """Return a heading's meaning and its rank among that meaning's names, where 0 is best.

        A heading that is not known whole is tried without its remark in brackets.
        """
        heading = heading[:100]
        return self._known.get(_key(heading)) or self._known.get(_key(re.split("[(（]", heading)[0]))

    def columns(self, row: Row) -> dict[Meaning, list[int]]:
        """Return, for each meaning, the columns that have its best name. More than one is an ambiguity."""
        ranked: dict[Meaning, dict[int, list[int]]] = {}
        for column, cell in enumerate(row.cells):
            if found := self.look_up(cell):
                ranked.setdefault(found[0], {}).setdefault(found[1], []).append(column)
        return {meaning: ranks[min(ranks)] for meaning, ranks in ranked.items()}


@dataclass(frozen=True)
class Header(Generic[Meaning]):
    """A table's row of headings, and the columns of each meaning."""

    index: int
    """The header's place among the table's rows. The rows above it are titles."""
    columns: dict[Meaning, list[int]]


def find_header(table: Table, headings: Headings[Meaning], at_least: int = 1) -> Header[Meaning] | None:
    """Return the row near the top that names most meanings, if it names enough.

    A row of several cells wins a tie, since a lone cell may be a title.
    """
    headers = (Header(index, headings.columns(row)) for index, row in enumerate(table.rows[:SPARE_ROWS]))
    best = max(headers, key=lambda header: (len(header.columns), len(table.rows[header.index].cells) > 1))
    return best if len(best.columns) >= at_least else None


def _key(heading: str) -> str:
    return re.sub(r"[\s_.,:;/\\()'\"*?+&-]", "", fold(without_footnotes(heading)))
