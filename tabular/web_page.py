"""Reads the tables of a web page as a reader sees them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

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

_MAX_DEPTH = 2_000
_MAX_AREA = 10_000_000
_NESTING = re.compile(
    r"<(/?)(?:table|div|span|b|i|a|font|ul|ol|section|blockquote|center)[\s>]", re.IGNORECASE
)


class _Cell(NamedTuple):
    text: str
    column: int
    width: int
    last_line: int


def read_web_page(text: str, limits: Limits) -> list[Table]:
    _check_markup(text, limits)
    # Rows copied without their table would be dropped by the parser.
    page = LexborHTMLParser(text if re.search("<table", text, re.IGNORECASE) else f"<table>{text}</table>")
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


def _check_markup(text: str, limits: Limits) -> None:
    """Refuse a page that is too large, too deeply nested or cut off.

    This comes before parsing, which is slow on endless nesting and quietly mends a page that was cut off.
    """
    lower = text.lower()
    limits.check_rows(lower.count("<tr"), SPARE_ROWS)
    if lower.rfind("<table") > lower.rfind("</table"):
        raise UnreadableTable("The page ends in the middle of a table, so it is cut off. Save it again.")
    depth = 0
    for tag in _NESTING.finditer(text):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > _MAX_DEPTH:
            raise UnreadableTable("The page is nested too deeply. Copy its table and paste that instead.")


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
    area = 0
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
        area += max(column, len(taken))
        if area > _MAX_AREA:
            raise UnreadableTable(f"The table is over the limit of {_MAX_AREA:,} cells.", code="too_large")
        yield cells


def _span(cell: LexborNode, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.attributes.get(attribute) or "")
    return max(1, int(digits[1])) if digits else 1
