"""What every format is read into, and the limits that hold for all of them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from common.errors import Refused
from common.tables.writing import unguard

MAX_COLUMNS = 256
# The most that a spreadsheet's own cell holds.
MAX_CELL_LENGTH = 32_767
# Title rows, headings and footers come on top of the rows that a limit counts.
SPARE_ROWS = 100

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    r"\u2066-\u2069\ud800-\udfff\ufeff]"
)
_LINE_BREAK = re.compile("[\n\r\v\u2028\u2029]")
_TWICE_ENCODED = re.compile("[ÂÃÄÅ][\x80-\xbf\u0152-\u2122]|â€")
_FOOTNOTE = re.compile(r" ?\[(?:\d{1,3}|[a-z]|(?:note|nb|n) \d+|citation needed|edit)\]|[†‡]")


class UnreadableTable(Refused):
    code = "unreadable"

    def __init__(self, detail: str, line: int | None = None, *, code: str | None = None) -> None:
        super().__init__(detail, code=code)
        self.line = line


@dataclass(frozen=True)
class Limits:
    megabytes: int = 50
    rows: int = 250_000

    @property
    def bytes(self) -> int:
        return self.megabytes * 1024 * 1024

    def check_size(self, size: int, what: str = "The file") -> None:
        if size > self.bytes:
            detail = f"{what} is over the limit of {self.megabytes} MB. Split it into smaller files."
            raise UnreadableTable(detail, code="too_large")

    def check_rows(self, count: int, spare: int = 0) -> None:
        if count > self.rows + spare:
            detail = f"The file is over the limit of {self.rows:,} rows. Split it into smaller files."
            raise UnreadableTable(detail, code="too_large")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """From 1: the line of a text file, or the row of a sheet or of a page's table."""
    cells: tuple[str, ...]
    """Each on one line, up to the last one that holds anything."""
    cell_lines: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """The column and the lines of each cell that has more than one line."""
    cell_remarks: tuple[tuple[int, str], ...] = ()
    """The column of each cell that is not to be trusted, with a sentence that says why."""

    def cell(self, column: int) -> str:
        """Return the cell's text on one line, which is empty beyond the row's end."""
        return self.cells[column] if column < len(self.cells) else ""

    def lines(self, column: int) -> tuple[str, ...]:
        """Return the cell's separate lines, without the blank ones."""
        for broken, lines in self.cell_lines:
            if broken == column:
                return lines
        return (text,) if (text := self.cell(column)) else ()

    def remark(self, column: int) -> str:
        """Return why the cell's value could not be read, or nothing if it could."""
        return next((remark for remarked, remark in self.cell_remarks if remarked == column), "")


@dataclass(frozen=True)
class Table:
    name: str
    """A sheet's name or a page's caption, if there is one."""
    rows: list[Row]
    """Blank rows are left out."""
    ends_abruptly: bool = False
    """The text stops part-way through what looks like a row."""


@dataclass(frozen=True)
class Document:
    format: str
    tables: list[Table]
    encoding: str = ""
    encoding_is_a_guess: bool = False


class RowMaker:
    """Cleans the cells of one file and holds it to the limits. Equal cells share one string."""

    def __init__(self, limits: Limits, *, guarded: bool = False) -> None:
        self.limits = limits
        self._guarded = guarded
        self._cleaned: dict[str, str] = {"": ""}
        self._lines: dict[str, tuple[str, ...]] = {}
        self._count = 0

    def rows(self, numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
        rows = []
        cleaned = self._cleaned
        for line, raw in numbered:
            cells = [cleaned[text] if text in cleaned else self._clean(text, line) for text in raw]
            while cells and not cells[-1]:
                cells.pop()
            check_width(len(cells), line)
            if cells:
                self._count += 1
                self.limits.check_rows(self._count, SPARE_ROWS)
                rows.append(Row(line, tuple(cells), self._cell_lines(raw) if self._lines else ()))
        return rows

    def _cell_lines(self, raw: Sequence[str]) -> tuple[tuple[int, tuple[str, ...]], ...]:
        return tuple((column, self._lines[text]) for column, text in enumerate(raw) if text in self._lines)

    def _clean(self, text: str, line: int) -> str:
        if len(text) > MAX_CELL_LENGTH:
            raise huge_cell(line)
        cell = clean(text)
        self._cleaned[text] = unguard(cell) if self._guarded else cell
        if _LINE_BREAK.search(text):
            lines = [part for part in map(clean, _LINE_BREAK.split(text)) if part]
            if len(lines) > 1:
                self._lines[text] = (unguard(lines[0]) if self._guarded else lines[0], *lines[1:])
        return self._cleaned[text]


def check_width(columns: int, line: int | None = None) -> None:
    if columns > MAX_COLUMNS:
        raise UnreadableTable(
            f"The table is over the limit of {MAX_COLUMNS} columns.", line, code="too_large"
        )


def huge_cell(line: int) -> UnreadableTable:
    detail = f"A cell on line {line} is over the limit of {MAX_CELL_LENGTH:,} characters."
    return UnreadableTable(detail, line, code="too_large")


def clean(text: str) -> str:
    """One line, with single spaces, composed accents and nothing invisible."""
    if _TWICE_ENCODED.search(text):
        # A spreadsheet opened UTF-8 as Windows-1252 and saved it again.
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def without_footnotes(text: str) -> str:
    """The text without marks such as `[14]`, which come along when a table is copied from a web page."""
    return _FOOTNOTE.sub("", text).strip()
