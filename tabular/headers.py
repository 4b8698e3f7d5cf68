"""Finding the row of headings, and what each column means."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from games.text import fold
from tabular.table import SPARE_ROWS, Row, Table, without_footnotes

Meaning = TypeVar("Meaning")


class Headings(Generic[Meaning]):
    """The names that each meaning goes by, best first. Case, accents, spaces and punctuation are ignored."""

    def __init__(self, names: Mapping[Meaning, Iterable[str]]) -> None:
        self._known = {
            _key(name): (meaning, rank) for meaning, its in names.items() for rank, name in enumerate(its)
        }

    def look_up(self, heading: str) -> tuple[Meaning, int] | None:
        """The meaning and how good a name for it this is. A remark in brackets may be left out."""
        heading = heading[:100]
        return self._known.get(_key(heading)) or self._known.get(_key(heading.partition("(")[0]))

    def columns(self, row: Row) -> dict[Meaning, list[int]]:
        """For each meaning, the columns that have its best name: more than one is an ambiguity."""
        ranked: dict[Meaning, dict[int, list[int]]] = {}
        for column, cell in enumerate(row.cells):
            if found := self.look_up(cell):
                ranked.setdefault(found[0], {}).setdefault(found[1], []).append(column)
        return {meaning: ranks[min(ranks)] for meaning, ranks in ranked.items()}


@dataclass(frozen=True)
class Header(Generic[Meaning]):
    index: int
    """Its place among the table's rows. Those above it are titles."""
    columns: dict[Meaning, list[int]]


def find_header(table: Table, headings: Headings[Meaning], at_least: int = 1) -> Header[Meaning] | None:
    """The row near the top that names most meanings, if it names enough. A lone cell may be a title."""
    headers = (Header(index, headings.columns(row)) for index, row in enumerate(table.rows[:SPARE_ROWS]))
    best = max(headers, key=lambda header: (len(header.columns), len(table.rows[header.index].cells) > 1))
    return best if len(best.columns) >= at_least else None


def _key(heading: str) -> str:
    return re.sub(r"[\s_.,:;/\\()'\"*?+&-]", "", fold(without_footnotes(heading)))
