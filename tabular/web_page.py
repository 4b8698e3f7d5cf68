"""Reads the tables of a web page as a reader sees them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from tabular.page_text import PageText
from tabular.table import (
    MAX_COLUMNS,
    SPARE_ROWS,
    Limits,
    RowMaker,
    Table,
    UnreadableTable,
    check_width,
    clean,
)


class _Cell(NamedTuple):
    text: str
    column: int
    width: int
    last_line: int


def read_web_page(text: str, limits: Limits) -> list[Table]:
    _check_markup(text, limits)
    # Rows copied without their table would be dropped by the parser.
    page = _parsed(text if re.search("<table", text, re.IGNORECASE) else f"<table>{text}</table>")
    seen = PageText(page)
    maker = RowMaker(limits, guarded=True)
    tables, heading = [], ""
    for node in page.css("h1, h2, h3, h4, table"):
        if node.tag != "table":
            heading = seen.of(node)
            continue
        caption = next((seen.of(child) for child in node.iter() if child.tag == "caption"), "")
        tables.append(Table(clean(caption or heading)[:200], maker.rows(_lay_out(node, seen))))
    return tables


def _parsed(markup: str) -> LexborHTMLParser:
    try:
        return LexborHTMLParser(markup)
    except SelectolaxError as error:
        # Any text is some page, so the parser fails only when it is refused memory.
        raise MemoryError from error


def _check_markup(text: str, limits: Limits) -> None:
    """Refuse a page that is too long or cut off, before the parser quietly mends it."""
    lower = text.lower()
    limits.check_rows(lower.count("<tr"), SPARE_ROWS)
    if lower.rfind("<table") > lower.rfind("</table"):
        raise UnreadableTable(
            gettext("The page ends in the middle of a table, so it is cut off. Save it again.")
        )


def _lay_out(table: LexborNode, seen: PageText) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's line and texts.

    A cell that spans rows repeats in each. One that spans columns stands once, in a column that has data.
    """
    placed = list(_place(table, seen))
    filled = {cell.column for cells in placed for cell in cells if cell.width == 1 and cell.text.strip()}
    for line, cells in enumerate(placed, 1):
        texts = {}
        for cell in cells:
            spanned = range(cell.column, cell.column + cell.width)
            texts[next((column for column in spanned if column in filled), cell.column)] = cell.text
        yield line, [texts.get(column, "") for column in range(max(texts, default=-1) + 1)]


def _place(table: LexborNode, seen: PageText) -> Iterator[list[_Cell]]:
    """Yield each row's cells with their columns, including those that reach down from the rows above."""
    cells: list[_Cell] = []
    rows = (row for part in table.iter() for row in part.iter() if row.tag == "tr")
    for line, row in enumerate(rows, 1):
        cells = [cell for cell in cells if cell.last_line >= line]
        taken = {column for cell in cells for column in range(cell.column, cell.column + cell.width)}
        column = 0
        for node in row.iter():
            if node.tag in ("td", "th"):
                while column in taken:
                    column += 1
                check_width(column, line)
                width = min(_span(node, "colspan"), MAX_COLUMNS)
                cells.append(_Cell(seen.of(node), column, width, line + _span(node, "rowspan") - 1))
                column += width
        yield cells


def _span(cell: LexborNode, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.attributes.get(attribute) or "")
    return max(1, int(digits[1])) if digits else 1
