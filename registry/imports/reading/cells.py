"""Gives a row's cells by their meaning, and takes apart those that hold two facts."""

from collections import defaultdict
from functools import cache

from django.utils.translation import gettext, ngettext

from common.names import tidy_name
from registry.imports.findings import Findings, UnreadableRow, quoted
from registry.imports.reading import shared_cells, words
from registry.imports.reading.columns import SIDES, Cells, Column, includes_the_referee
from registry.imports.reading.layout import Layout
from tabular import Row, without_footnotes

_ESSENTIAL = {
    *SIDES,
    *(Column.BOUT, Column.FIGHTER_ID, Column.OPPONENT_ID, Column.RESULT, Column.DATE, Column.YEAR),
}


class CellReader:
    """Reads the cells of one table's rows by what their columns mean."""

    def __init__(self, layout: Layout, findings: Findings) -> None:
        self._layout, self._findings = layout, findings
        self.tidy = cache(lambda text: tidy_name(without_footnotes(text)))
        self._has_referee = includes_the_referee(layout.heading(layout.columns.get(Column.METHOD)))
        self._dated = next((c for c, index in layout.columns.items() if index == layout.date_column), None)
        self._left_out: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)

    def cell(self, row: Row, column: Column) -> str:
        index = self._layout.columns.get(column)
        return "" if index is None else self.tidy(row.cell(index))

    def _lines(self, row: Row, column: Column) -> list[str]:
        return list(filter(None, map(self.tidy, row.lines(self._layout.columns[column]))))

    def _date_part(self, row: Row, column: Column) -> str:
        """Return the cell without the `.0` that a data frame gives whole numbers."""
        text = self.cell(row, column)
        whole, _, fraction = text.partition(".")
        return whole if whole.isdecimal() and fraction in ("0", "00") else text

    def date_text(self, row: Row) -> str:
        """Return the row's date, from whichever cells hold its parts."""
        text = self._layout.table.date_text(self._date_part(row, Column.DATE))
        year = self._date_part(row, Column.YEAR)
        if self._dated and self._dated is not Column.DATE:
            return shared_cells.split_date(self._lines(row, self._dated))[0]
        if row.cell_lines and text and not shared_cells.is_a_date(text):
            text = shared_cells.split_date(self._lines(row, Column.DATE))[0] or text
        if not year or sum(map(str.isdecimal, text)) > 4 or shared_cells.is_a_date(text):
            return text
        if text:
            return f"{text} {year}"
        month = self._date_part(row, Column.MONTH)
        return f"{year} {month} {self._date_part(row, Column.DAY)}".strip() if month else year

    def cells(self, row: Row) -> Cells:
        """Return each fact of the row under its own meaning."""
        layout = self._layout
        cells = {column: self.tidy(row.cell(index)) for column, index in layout.columns.items()}
        if self._dated and self._dated is not Column.DATE:
            cells[self._dated] = shared_cells.split_date(self._lines(row, self._dated))[1]
        for side in SIDES if row.cell_lines else ():
            if side in cells and len(lines := self._lines(row, side)) > 1:
                cells[side], rest = shared_cells.split_name(lines)
                self._leave_out(row, side, rest)
        if Column.METHOD in cells and (row.cell_lines or self._has_referee):
            lines = self._lines(row, Column.METHOD)
            cells[Column.METHOD], rest = shared_cells.split_method(lines, has_referee=self._has_referee)
            self._leave_out(row, Column.METHOD, "" if self._has_referee else rest)
        if Column.BOUT in cells:
            first, between, second = shared_cells.split_bout(self._lines(row, Column.BOUT)) or ("", "", "")
            cells[layout.sides[0]], cells[layout.sides[1]] = first, second
            if words.is_a_verb(between):
                _add_result(cells, between)
        if Column.RESULT in cells and not cells[Column.RESULT]:
            # Japanese records mark a draw with △, which is otherwise taken for a sort arrow.
            mark = row.cell(layout.columns[Column.RESULT])
            cells[Column.RESULT] = mark if words.result_of(mark) else ""
        if layout.results:
            cells[Column.RESULT] = layout.results.get(row.line, "")
        return cells

    def check(self, row: Row, cells: Cells) -> None:
        """Refuse a bout that lacks something essential, and empty its other cells that cannot be trusted."""
        for column, index in self._layout.columns.items() if row.cell_remarks else ():
            if remark := row.remark(index):
                if column in _ESSENTIAL:
                    raise UnreadableRow(remark)
                self._findings.warn(row.line, remark)
                cells[column] = ""
        if Column.BOUT in cells and not cells[self._layout.sides[0]]:
            message = gettext("%(text)s is not two names. Write it like “Ada Reyes vs. Ivo Brandt”.")
            raise UnreadableRow(message % {"text": quoted(cells[Column.BOUT])})

    def _leave_out(self, row: Row, column: Column, text: str) -> None:
        if text:
            self._left_out[self._layout.columns[column]].append((row.line, text))

    def report_left_out(self) -> None:
        """Warn, once for each column, of the further lines of cells that were not used."""
        for index, found in self._left_out.items():
            message = ngettext(
                "%(count)s cell of column %(number)d has a further line, %(example)s, which is left out.",
                "%(count)s cells of column %(number)d have further lines, such as %(example)s, "
                "which are left out.",
                len(found),
            )
            line, example = found[0]
            facts = {"count": f"{len(found):,}", "number": index + 1, "example": quoted(example)}
            self._findings.warn(line, message % facts)


def _add_result(cells: Cells, verb: str) -> None:
    """Take the result from a verb between the names, and a result cell that gives none as the method."""
    stated = cells.get(Column.RESULT, "")
    if not words.result_of(stated):
        cells[Column.RESULT] = verb
        cells[Column.METHOD] = cells.get(Column.METHOD) or stated
