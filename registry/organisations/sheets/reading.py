"""Reads a roster's spreadsheet into headings and rows of text, in a capped process and with no database."""

from io import BytesIO
from typing import TypedDict
from zipfile import ZipFile

from django.utils.translation import gettext as _

from registry.organisations.sheets.columns import known_headings
from tabular import SMALL_TABLE, Limits, Table, UnreadableTable, find_header, read_tables, read_within

LIMITS = Limits(megabytes=10, rows=100)
MOST_COLUMNS = 60
MOST_TABLES = 10
# No field takes this much, so a longer cell is refused or left out just as it would be whole.
_LONGEST_CELL = 300


class SheetRow(TypedDict):
    line: int
    cells: list[str]
    remarks: dict[str, str]
    """Why a cell's value could not be read, by its column's number."""


class SheetTable(TypedDict):
    name: str
    headings: list[str]
    rows: list[SheetRow]
    day_zero: str
    remarks: list[tuple[int, str]]
    ends_abruptly: bool


class SheetContent(TypedDict):
    tables: list[SheetTable]
    remarks: list[str]


def read_sheet(data: bytes, encoding: str = "") -> SheetContent:
    """Return the file's tables that have a roster's headings, or raise `UnreadableTable` with the cause."""
    LIMITS.check_size(len(data))
    return read_within(SMALL_TABLE, content_of, data, encoding)


def content_of(data: bytes, encoding: str) -> SheetContent:
    """Do the work of `read_sheet` in this process, with no cap."""
    document = read_tables(data, LIMITS, encoding)
    tables = list(filter(None, map(_under_headings, document.tables)))
    if not tables:
        raise UnreadableTable(_("No row has headings. Put one above the people, with at least “Name”."))
    if len(tables) > MOST_TABLES:
        raise UnreadableTable(_("The file has too many sheets of people. Copy the roster into a new file."))
    remarks = []
    if document.encoding_is_a_guess:
        message = _(
            "The file is not Unicode, and was read as %(encoding)s. "
            "If the names look wrong, send it again and choose its encoding."
        )
        remarks.append(message % {"encoding": document.encoding})
    if document.format == "XLSX" and any("/media/" in name for name in ZipFile(BytesIO(data)).namelist()):
        remarks.append(_("Pictures inside a workbook are not read. Send each photo as a file of its own."))
    return SheetContent(tables=tables, remarks=remarks)


def _under_headings(table: Table) -> SheetTable | None:
    header = find_header(table, known_headings())
    if header is None:
        return None
    headings = table.rows[header.index].cells
    rows = [row for row in table.rows[header.index + 1 :] if row.cells != headings]
    LIMITS.check_rows(len(rows))
    if max(len(row.cells) for row in table.rows) > MOST_COLUMNS:
        message = _("A roster's table can have %(most)d columns at most.") % {"most": MOST_COLUMNS}
        raise UnreadableTable(message, code="too_large")
    above = _("This row stands above the headings, so it was not read.")
    skipped = [(row.line, above) for row in table.rows[: header.index] if sum(map(bool, row.cells)) > 1]
    return SheetTable(
        name=table.name[:_LONGEST_CELL],
        headings=[cell[:_LONGEST_CELL] for cell in headings],
        rows=[
            SheetRow(
                line=row.line,
                cells=[cell[:_LONGEST_CELL] for cell in row.cells],
                remarks={str(column): remark for column, remark in row.cell_remarks},
            )
            for row in rows
        ],
        day_zero=table.day_zero.isoformat(),
        remarks=[*skipped, *table.remarks],
        ends_abruptly=table.ends_abruptly,
    )
