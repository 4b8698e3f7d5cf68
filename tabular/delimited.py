"""Reads CSV, TSV and pasted text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from django.utils.translation import gettext

from tabular.broken_rows import mend_broken_rows
from tabular.table import SPARE_ROWS, Limits, Records, RowMaker, Table, UnreadableTable, huge_cell

SEPARATORS = "\t;,|#~^¦:"
# A run of spaces that lines up columns, and the one character that stands for it in the library's sample.
_GAP = re.compile(r"(?<=[^\s,;|]) {2,}(?=[^\s,;|])")
_GAP_MARK = "␣"
# The paste box shows a line break inside a cell as this, which keeps each row on one line.
_LINE_BREAK_SIGN = "↵"
_SAMPLE_LINES = 60
_SAMPLE_LENGTH = 20_000
# A spreadsheet may save every one of its blank rows.
_SHEET_ROWS = 1_048_576
_SHARED_CELLS = 50_000
_SEP_LINE = re.compile(r'"?sep=([^\w\n"])"?[\t;,]*(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_RULE = re.compile(r"^(?=[-= |+:]+$).*(?:[-=]{3}|\|[ :]*--).*$", re.MULTILINE)
_MARKDOWN = re.compile(r"\*\*([^*|\n]{1,200})\*\*|\[([^][|\n]{1,200})\]\([^)|\s]{1,500}\)")


class _BadQuotes(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def read_delimited(text: str, limits: Limits, separator: str = "") -> Table:
    """Return the table that the text holds, split at the separator that is given, declared or found."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    limits.check_rows(text.count("\n"), spare=_SHEET_ROWS)
    # Marks that only dress the table are blanked rather than removed, which keeps the lines' numbers.
    text = _RULE.sub("", _FENCE.sub("", text))
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    separator = separator or _find_separator(text)
    mark = separator.strip(" ") or "\t"
    if separator == "\t":
        text = text.replace(_LINE_BREAK_SIGN, "\u2028")
    elif separator == " ":
        text = re.sub(r"(?<=\S) {2,}", "\t", text)
    elif separator == "|":
        text = _MARKDOWN.sub(lambda marked: marked[1] or marked[2], text)
    records = _split(text, mark, limits)
    records, remarks = mend_broken_rows(records) if separator == "\t" else (records, ())
    ends_abruptly = _ends_abruptly(text, mark, records)
    # Each record is let go as its row is made, so that the table is never held twice.
    records.reverse()
    rows = RowMaker(limits, guarded=True).rows(records.pop() for _ in range(len(records)))
    return Table("", rows, ends_abruptly, separator, remarks)


def _find_separator(text: str) -> str:
    """Return the separator that clevercsv rates best, which is a space for columns that are lined up."""
    # Importing clevercsv takes a third of a second, and most processes never read a table.
    from clevercsv.consistency import ConsistencyDetector  # noqa: PLC0415
    from clevercsv.dialect import SimpleDialect  # noqa: PLC0415

    lines = islice(filter(str.strip, io.StringIO(text[:_SAMPLE_LENGTH])), _SAMPLE_LINES)
    sample = _GAP.sub(_GAP_MARK, "".join(lines))
    marks = [mark for mark in SEPARATORS + _GAP_MARK if mark in sample]
    dialects = [SimpleDialect(mark, quote, "") for mark in (*marks, "") for quote in ('"', "")]
    # `detect` gives up when two dialects tie, even if they differ only in how they quote.
    scores = ConsistencyDetector().compute_consistency_scores(sample, dialects)
    best = max(dialects, key=lambda dialect: scores[dialect].Q or 0)
    return (best.delimiter or "").replace(_GAP_MARK, " ")


def _split(text: str, separator: str, limits: Limits) -> Records:
    """Split text into cells by the CSV standard, or else by the ways in which people depart from it."""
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
        detail = gettext("A quotation mark on line %(line)d is never closed. The file may be cut off.")
        raise UnreadableTable(detail % {"line": error.line}, error.line) from None


def _records(
    text: str, separator: str, limits: Limits, dialect: dict[str, Any]
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, **dialect)
    line, count = 1, 0
    # Equal cells share one string, which takes a fraction of the memory.
    shared = lru_cache(_SHARED_CELLS)(str)
    try:
        for cells in reader:
            if reader.line_num > line and (not dialect.get("strict") or _swallows_rows(cells, separator)):
                raise _BadQuotes(line)
            if any(cells):
                count += 1
                limits.check_rows(count, SPARE_ROWS)
                yield line, list(map(shared, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error) and reader.line_num == line:
            raise huge_cell(line) from None
        raise _BadQuotes(line) from None


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\n]*\n|[^\n]+", text):
        yield line[0]
    # One more, so that a quotation mark left open on the last line runs over as any other does.
    yield "\n"


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Say whether two stray quotation marks have made one cell of all the rows between them."""
    return any("\n" in cell and cell.count(separator) >= max(3, len(cells) - 1) for cell in cells)


def _ends_abruptly(text: str, separator: str, records: Records) -> bool:
    """Say whether the text stops part-way through its last row."""
    # Pasting drops the tabs at the very end, so a short last row says nothing there.
    if separator == "\t" or text.endswith("\n") or len(records) < 2:
        return False
    return len(records[-1][1]) < min(len(cells) for _, cells in records[-4:-1])
