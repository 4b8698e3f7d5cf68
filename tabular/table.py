"""Holds the tables and rows that every format is read into, with the limits and cleaning of them all."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeVar

from django.utils.translation import gettext

from common.errors import Refused
from games.text import normalized
from tabular.writing import unguard

MAX_COLUMNS = 256
# The most that a spreadsheet's own cell holds.
MAX_CELL_LENGTH = 32_767
# Title rows, headings and footers come on top of the rows that a limit counts.
SPARE_ROWS = 100
# A workbook counts days from one of these. The second is that of old Macs.
DAY_ZERO = date(1899, 12, 30)
DAY_ZERO_1904 = date(1904, 1, 1)
# What the workbook reader puts in a cell whose formula was saved without its result.
NO_RESULT = "#NOT CALCULATED!"
_MOST_REMEMBERED = 500_000

Note = TypeVar("Note")
Records = list[tuple[int, list[str]]]
"""Each row's line and its cells, before they are cleaned."""

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    r"\u2066-\u2069\ud800-\udfff\ufeff]"
)
_LINE_BREAK = re.compile("[\n\r\v\u2028\u2029]")
_TWICE_ENCODED = re.compile("[ÂÃÄÅ][\x80-\xbf\u0152-\u2122]|â€")
_FOOTNOTE = re.compile(r" ?\[(?:\d{1,3}|[a-z]|(?:note|nb|n) \d+|citation needed|edit)\]|[†‡]")
# Countries' flags, the flags of Scotland and its like, and the arrows of a heading that sorts its column.
# A hollow △ is left out, being the Japanese mark for a draw.
_FLAG_OR_ARROW = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0020-\U000e007f]+|[▲▴▵▼▽▾▿↑↓↕⇅⇵⇕⬆⬇⬍][\ufe0e\ufe0f]?"
)
# As spreadsheets show them in English, German, Spanish, Portuguese, French and Russian.
_SHEET_ERROR = re.compile(
    r"#[¡¿]?(?:REF|VALUE|NAME|NUM|NULL|DIV/0|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALOR|NOMBRE|NOME|VALEUR|NOM"
    r"|ССЫЛКА|ЗНАЧ|ИМЯ|ЧИСЛО|ДЕЛ/0)[!?]|#(?:N/A|N/D|NV|Н/Д)|#{5,}"
)


class UnreadableTable(Refused):
    """The file cannot be read as a table. `line` says where, if that is known."""

    code = "unreadable"

    def __init__(self, detail: str, line: int | None = None, *, code: str | None = None) -> None:
        super().__init__(detail, code=code)
        self.line = line


@dataclass(frozen=True)
class Limits:
    """The most that a file may hold."""

    megabytes: int = 50
    rows: int = 250_000

    @property
    def bytes(self) -> int:
        return self.megabytes * 1024 * 1024

    def check_size(self, size: int, *, unzipped: bool = False) -> None:
        if size > self.bytes:
            detail = (
                gettext(
                    "Once unzipped, the file is over the limit of %(most)d MB. Split it into smaller files."
                )
                if unzipped
                else gettext("The file is over the limit of %(most)d MB. Split it into smaller files.")
            )
            raise UnreadableTable(detail % {"most": self.megabytes}, code="too_large")

    def check_rows(self, count: int, spare: int = 0) -> None:
        if count > self.rows + spare:
            detail = gettext("The file is over the limit of %(most)s rows. Split it into smaller files.")
            raise UnreadableTable(detail % {"most": f"{self.rows:,}"}, code="too_large")


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a table, as clean text."""

    line: int
    """The line of a text file, or the row of a sheet or of a page's table, counted from 1."""
    cells: tuple[str, ...]
    """The text of each cell on one line, up to the last cell that holds anything."""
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
    """One table of a file."""

    name: str
    """A sheet's name or a page's caption, if there is one."""
    rows: list[Row]
    """The rows, without the blank ones."""
    ends_abruptly: bool = False
    """Whether the text stops part-way through what looks like a row."""
    separator: str = ""
    """What parts the columns of text: a mark, a space if they are lined up, or nothing if none was found."""
    remarks: tuple[tuple[int, str], ...] = ()
    """A line and a sentence for whatever the person should know about how the rows were read."""
    day_zero: date = DAY_ZERO

    def date_text(self, text: str) -> str:
        """Return a date's text, turning a bare count of days into its date if they count from 1904."""
        if self.day_zero != DAY_ZERO and (count := re.fullmatch(r"([0-9]{5})(?:\.[0-9]+)?", text)):
            return str(self.day_zero + timedelta(int(count[1])))
        return text


@dataclass(frozen=True)
class Document:
    """The tables of one file, and how the file was read."""

    format: str
    tables: list[Table]
    encoding: str = ""
    encoding_is_a_guess: bool = False


class RowMaker:
    """Cleans the cells of one file and holds it to the limits. Equal cells share one string.

    With `guarded`, a cell loses the apostrophe that `write_csv` puts in front of a formula.
    """

    def __init__(self, limits: Limits, *, guarded: bool = False) -> None:
        self.limits = limits
        self._guarded = guarded
        self._cleaned: dict[str, str] = {"": ""}
        self._lines: dict[str, tuple[str, ...]] = {}
        self._remarks: dict[str, str] = {}
        self._count = 0

    def rows(self, numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
        """Return the numbered rows cleaned, without the blank ones."""
        rows = []
        cleaned = self._cleaned
        for line, raw in numbered:
            if len(cleaned) > _MOST_REMEMBERED:
                cleaned.clear()
            cells = [cleaned[text] if text in cleaned else self._clean(text, line) for text in raw]
            while cells and not cells[-1]:
                cells.pop()
            check_width(len(cells), line)
            if cells:
                self._count += 1
                self.limits.check_rows(self._count, SPARE_ROWS)
                rows.append(Row(line, tuple(cells), _noted(raw, self._lines), _noted(raw, self._remarks)))
        return rows

    def _clean(self, text: str, line: int) -> str:
        if len(text) > MAX_CELL_LENGTH:
            raise huge_cell(line)
        cell = clean(text)
        self._cleaned[text] = unguard(cell) if self._guarded else cell
        if cell == NO_RESULT:
            self._remarks[text] = gettext(
                "The cell's formula has no result. Open the workbook in a spreadsheet and save it again."
            )
        elif _SHEET_ERROR.fullmatch(cell):
            remark = gettext("The cell holds the spreadsheet error %(error)s instead of a value.")
            self._remarks[text] = remark % {"error": cell[:20]}
        if _LINE_BREAK.search(text):
            lines = [part for part in map(clean, _LINE_BREAK.split(text)) if part]
            if len(lines) > 1:
                self._lines[text] = (unguard(lines[0]) if self._guarded else lines[0], *lines[1:])
        return self._cleaned[text]


def _noted(raw: Sequence[str], notes: Mapping[str, Note]) -> tuple[tuple[int, Note], ...]:
    """Return the column of each text that has a note, with the note."""
    if not notes:
        return ()
    return tuple((column, notes[text]) for column, text in enumerate(raw) if text in notes)


def check_width(columns: int, line: int | None = None) -> None:
    if columns > MAX_COLUMNS:
        detail = gettext("The table is over the limit of %(most)d columns.") % {"most": MAX_COLUMNS}
        raise UnreadableTable(detail, line, code="too_large")


def huge_cell(line: int) -> UnreadableTable:
    """Return the error for a cell that is too long."""
    detail = gettext("A cell on line %(line)d is over the limit of %(most)s characters.")
    return UnreadableTable(detail % {"line": line, "most": f"{MAX_CELL_LENGTH:,}"}, line, code="too_large")


def clean(text: str) -> str:
    """Return the text on one line, with single spaces, composed accents and nothing invisible."""
    if _TWICE_ENCODED.search(text):
        text = " ".join(map(_encoded_once, text.split(" ")))
    return " ".join(normalized("NFC", _INVISIBLE.sub("", text)).split())


def _encoded_once(word: str) -> str:
    """Return a word as it was before a spreadsheet opened UTF-8 as Windows-1252 and saved it again."""
    with suppress(UnicodeError):
        return word.encode("cp1252").decode()
    return word


def without_footnotes(text: str) -> str:
    """Return the text without what comes along when a page is copied: `[14]`, flags and sort arrows."""
    return " ".join(without_symbols(_FOOTNOTE.sub("", text)).split())


def without_symbols(text: str) -> str:
    """Return the text with a space for each flag and sort arrow."""
    return text if text.isascii() else _FLAG_OR_ARROW.sub(" ", text)
