"""The tables of a web page, as a reader sees them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from common.tables.table import (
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
_UNSEEN = "script, style, template, sup.reference, .sortkey, .mw-editsection, .navbox, .flagicon"
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "br",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "figcaption",
        "figure",
        "footer",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "li",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "ul",
    ]
)
_BLOCK_STYLE = re.compile(r"display\s*:\s*(?:block|flex|grid|list-item)", re.IGNORECASE)


class _Cell(NamedTuple):
    text: str
    column: int
    width: int
    last_line: int


def read_web_page(text: str, limits: Limits) -> list[Table]:
    _check_markup(text, limits)
    # Rows copied without their table would be dropped by the parser.
    page = LexborHTMLParser(text if re.search("<table", text, re.IGNORECASE) else f"<table>{text}</table>")
    # Last first, so that nothing is removed after the element around it has gone.
    for node in reversed(page.css(_UNSEEN)):
        node.decompose(recursive=False)
    maker = RowMaker(limits, guarded=True)
    tables, heading = [], ""
    for node in page.css("h1, h2, h3, h4, table"):
        if node.tag != "table":
            heading = _text(node)
            continue
        caption = next((_text(child) for child in node.iter() if child.tag == "caption"), "")
        tables.append(Table(clean(caption or heading)[:200], maker.rows(_lay_out(node))))
    return tables


def _check_markup(text: str, limits: Limits) -> None:
    """Before parsing, which is slow on endless nesting and quietly mends a page that was cut off."""
    lower = text.lower()
    limits.check_rows(lower.count("<tr"), SPARE_ROWS)
    if lower.rfind("<table") > lower.rfind("</table"):
        raise UnreadableTable("The page ends in the middle of a table, so it is cut off. Save it again.")
    depth = 0
    for tag in _NESTING.finditer(text):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > _MAX_DEPTH:
            raise UnreadableTable("The page is nested too deeply. Copy its table and paste that instead.")


def _lay_out(table: LexborNode) -> Iterator[tuple[int, list[str]]]:
    """A cell that spans rows repeats in each. One that spans columns stands once, above or below data."""
    placed = list(_place(table))
    filled = {cell.column for cells in placed for cell in cells if cell.width == 1 and cell.text.strip()}
    for line, cells in enumerate(placed, 1):
        texts = {}
        for cell in cells:
            spanned = range(cell.column, cell.column + cell.width)
            texts[next((column for column in spanned if column in filled), cell.column)] = cell.text
        yield line, [texts.get(column, "") for column in range(max(texts, default=-1) + 1)]


def _place(table: LexborNode) -> Iterator[list[_Cell]]:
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
                cells.append(_Cell(_text(node), column, width, line + _span(node, "rowspan") - 1))
                column += width
        area += max(column, len(taken))
        if area > _MAX_AREA:
            raise UnreadableTable(f"The table is over the limit of {_MAX_AREA:,} cells.", code="too_large")
        yield cells


def _span(cell: LexborNode, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.attributes.get(attribute) or "")
    return max(1, int(digits[1])) if digits else 1


def _text(element: LexborNode) -> str:
    """Return the text that a reader sees in the element, with a line break wherever the page has one."""
    parts = []
    waiting: list[LexborNode | str] = [*element.iter(include_text=True)][::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node.is_text_node:
            parts.append((node.text_content or "").replace("\n", " "))
        elif node.is_element_node and node.tag != "table" and not _is_hidden(node):
            edge = "\n" if _is_block(node) else ""
            waiting += [edge, *node.iter(include_text=True), edge][::-1]
    return "".join(parts)


def _is_block(node: LexborNode) -> bool:
    return node.tag in _BLOCKS or bool(_BLOCK_STYLE.search(node.attributes.get("style") or ""))


def _is_hidden(node: LexborNode) -> bool:
    attributes = node.attributes
    return "hidden" in attributes or bool(_HIDDEN_STYLE.search(attributes.get("style") or ""))
