"""CSV, TSV and pasted text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import median_low
from typing import Any

from common.tables.table import SPARE_ROWS, Limits, RowMaker, Table, UnreadableTable, huge_cell

SEPARATORS = "\t;,|"
# A spreadsheet may save every one of its blank rows.
_SHEET_ROWS = 1_048_576
_MAX_LINE_LENGTH = 1_000_000
_SEP_LINE = re.compile(r'"?sep=([^\w\n"])"?[\t;,]*(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_RULE = re.compile(r"^(?=[-= |+:]+$).*[-=]{3}.*$", re.MULTILINE)
_MARKDOWN = re.compile(r"\*\*([^*|\n]{1,200})\*\*|\[([^][|\n]{1,200})\]\([^)|\s]{1,500}\)")
_Records = list[tuple[int, list[str]]]


class _BadQuotes(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def read_delimited(text: str, limits: Limits) -> Table:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    limits.check_rows(text.count("\n"), spare=_SHEET_ROWS)
    # Marks that only dress the table are blanked rather than removed, which keeps the lines' numbers.
    text = _RULE.sub("", _FENCE.sub("", text))
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text)
    if not separator:
        # Columns lined up with spaces, or a plain list.
        separator, text = "\t", re.sub(r"(?<=\S) {2,}", "\t", text)
    elif separator == "|":
        text = _MARKDOWN.sub(lambda marked: marked[1] or marked[2], text)
    records = _split(text, separator, limits)
    rows = RowMaker(limits, guarded=True).rows(records)
    return Table("", rows, ends_abruptly=_ends_abruptly(text, separator, records))


def _find_separator(text: str) -> str:
    lines = list(islice(filter(str.strip, io.StringIO(text[:200_000])), 200))
    unquoted = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    counts = {mark: [line.count(mark) for line in unquoted if mark in line] for mark in SEPARATORS}
    most = max(map(len, counts.values()))
    likely = [mark for mark in SEPARATORS if counts[mark] and 2 * len(counts[mark]) >= most]

    def evidence(mark: str) -> tuple[int, int]:
        # Dates and places hold commas, but a row of headings has no digits and only the true separator.
        foreign = re.compile(rf"[\d{SEPARATORS.replace(mark, '')}]")
        headings = [line.count(mark) for line in lines if not foreign.search(line)]
        return max(headings, default=0), median_low(counts[mark])

    best = max(likely, key=evidence, default="")
    aligned = sum(len(re.findall(r"\S {2,}(?=[^\s,;|])", line)) > 1 for line in lines)
    return best if best and (evidence(best)[0] or aligned < len(counts[best])) else ""


def _split(text: str, separator: str, limits: Limits) -> _Records:
    """By the standard first, then by the ways in which programs and people depart from it."""
    dialects: list[dict[str, Any]] = [{"strict": True}]
    if '\\"' in text:
        dialects.append({"strict": True, "escapechar": "\\"})
    for dialect in dialects:
        with suppress(_BadQuotes):
            return list(_records(text, separator, limits, dialect))
    # Text copied from a page has no quoting, so a quotation mark in it is just that.
    loose = {"quoting": csv.QUOTE_NONE} if separator in "\t|" else {}
    try:
        return list(_records(text, separator, limits, loose))
    except _BadQuotes as error:
        detail = f"A quotation mark on line {error.line} is never closed. The file may be cut off."
        raise UnreadableTable(detail, error.line) from None


def _records(
    text: str, separator: str, limits: Limits, dialect: dict[str, Any]
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, **dialect)
    line, count = 1, 0
    try:
        for cells in reader:
            if reader.line_num > line and (not dialect.get("strict") or _swallows_rows(cells, separator)):
                raise _BadQuotes(line)
            if any(cells):
                count += 1
                limits.check_rows(count, SPARE_ROWS)
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error) and reader.line_num == line:
            raise huge_cell(line) from None
        raise _BadQuotes(line) from None


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(r"[^\n]*\n|[^\n]+", text), 1):
        if line.end() - line.start() > _MAX_LINE_LENGTH:
            raise huge_cell(number)
        yield line[0]
    # One more, so that a quotation mark left open on the last line runs over as any other does.
    yield "\n"


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Two stray quotation marks make one cell of all the rows between them."""
    return any("\n" in cell and cell.count(separator) >= max(3, len(cells) - 1) for cell in cells)


def _ends_abruptly(text: str, separator: str, records: _Records) -> bool:
    # Pasting drops the tabs at the very end, so a short last row says nothing there.
    if separator == "\t" or text.endswith("\n") or len(records) < 2:
        return False
    return len(records[-1][1]) < min(len(cells) for _, cells in records[-4:-1])
