"""Reads XLSX workbooks."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from datetime import date
from functools import partial
from typing import cast

from django.utils.translation import gettext
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tabular.sheet_values import Value, as_text, month_text, undo_false_dates
from tabular.table import (
    DAY_ZERO,
    DAY_ZERO_1904,
    NO_RESULT,
    SPARE_ROWS,
    Limits,
    RowMaker,
    Table,
    UnreadableTable,
    check_width,
)

_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
    OverflowError,
    CalamineError,
)
_COUNTS_FROM_1904 = re.compile(rb"""\bdate1904\s*=\s*["'](?:1|true)["']""")
_CELL = re.compile(
    rb"<(?P<prefix>(?:\w{1,20}:)?)c(?P<attributes>\s[^<>]*+)(?<!/)>\s*+"
    rb"(?P<formula><(?:\w+:)?f\b[^<>]*+>(?:[^<]*+</(?:\w+:)?f>)?\s*+)?"
    rb"(?:<(?:\w+:)?v>(?P<value>[^<]*+)</(?:\w+:)?v>|<(?:\w+:)?v\s*/>)?\s*+</(?P=prefix)c>"
)
_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
# No date or time is negative or so large, and some such numbers make the parser give up on the sheet.
_NO_DATE = re.compile(rb"-.+|\d{8}.*|.+e\+?\d+", re.IGNORECASE)
# The parser gives no cell's format, so the formats are read here.
_NUMBER_FORMAT = re.compile(rb"<(?:\w{1,20}:)?numFmt\s[^<>]*+")
_STYLE = re.compile(rb"<(?:\w{1,20}:)?xf\b[^<>]*+")
_FORMAT_ID = re.compile(rb"""\snumFmtId=["'](\d+)""")
_FORMAT_CODE = re.compile(rb'\sformatCode="([^"]{1,255})"')
_FORMAT_LITERAL = re.compile(rb"\[.*?\]|&quot;.*?&quot;|&\w+;|\\.")
_CELL_STYLE = re.compile(rb"""\ss=["'](\d+)""")
_BUILT_IN_MONTH_FORMAT = b"17"


def read_workbook(data: bytes, limits: Limits) -> list[Table]:
    """Return a table for each visible sheet."""
    maker = RowMaker(limits, guarded=True)
    try:
        parts = _parts(data, limits)
        day_zero = DAY_ZERO_1904 if _COUNTS_FROM_1904.search(parts["xl/workbook.xml"]) else DAY_ZERO
        book = CalamineWorkbook.from_filelike(_repacked(parts, day_zero))
        return [
            _table(book.get_sheet_by_name(sheet.name), maker, day_zero)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except _DAMAGED as error:
        if "Cell limit exceeded" in str(error):
            # The parser lays a sheet out in full, and will not try for one with a cell in its far corner.
            raise MemoryError from error
        raise UnreadableTable(
            gettext("The workbook is damaged or cut off. Save it again as XLSX or CSV.")
        ) from None


def _parts(data: bytes, limits: Limits) -> dict[str, bytes]:
    """Return the workbook's XML parts by name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        limits.check_size(sum(part.file_size for part in listed), unzipped=True)
        if "xl/workbook.xml" not in archive.namelist():
            raise UnreadableTable(gettext("This is not an XLSX workbook. Save the table as XLSX or CSV."))
        parts = {}
        for part in listed:
            if part.filename.endswith((".xml", ".rels")):
                with archive.open(part) as file:
                    parts[part.filename] = file.read(part.file_size)
    return parts


def _repacked(parts: dict[str, bytes], day_zero: date) -> io.BytesIO:
    """Return a workbook of these parts, with the cells that the parser would misread made into text."""
    spelled_out = partial(_spelled_out, _month_styles(parts.get("xl/styles.xml", b"")), day_zero)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as repacked:
        for name, xml in parts.items():
            repacked.writestr(name, _CELL.sub(spelled_out, xml))
    copy.seek(0)
    return copy


def _month_styles(styles: bytes) -> set[bytes]:
    """Return the numbers of the cell styles that show a date's month and year, but not its day."""
    formats = {_BUILT_IN_MONTH_FORMAT}
    for tag in _NUMBER_FORMAT.findall(styles):
        number, code = _FORMAT_ID.search(tag), _FORMAT_CODE.search(tag)
        letters = _FORMAT_LITERAL.sub(b"", code[1]).lower() if code else b""
        if number and b"y" in letters and b"m" in letters and b"d" not in letters:
            formats.add(number[1])
    tags = _STYLE.findall(styles.partition(b"cellXfs")[2].partition(b"cellXfs")[0])
    numbers = map(_FORMAT_ID.search, tags)
    return {b"%d" % place for place, number in enumerate(numbers) if number and number[1] in formats}


def _spelled_out(month_styles: set[bytes], day_zero: date, cell: re.Match[bytes]) -> bytes:
    """Return a cell's XML, made into text if the parser would lose its value, add to it or fail on it."""
    typed = _TYPE.search(cell["attributes"])
    kind, value = typed[1] if typed else b"n", cell["value"]
    if kind == b"e":
        text = value or b"#N/A"
    elif kind == b"n" and cell["formula"] and not value:
        text = NO_RESULT.encode()
    elif kind == b"n" and value and _NO_DATE.fullmatch(value):
        text = as_text(float(value)).encode()
    elif (
        kind == b"n"
        and value
        and (style := _CELL_STYLE.search(cell["attributes"]))
        and style[1] in month_styles
        and (month := month_text(float(value), day_zero))
    ):
        text = month.encode()
    else:
        return cell[0]
    prefix, attributes = cell["prefix"], _TYPE.sub(b"", cell["attributes"])
    return b'<%bc%b t="str"><%bv>%b</%bv></%bc>' % (prefix, attributes, prefix, text, prefix, prefix)


def _table(sheet: CalamineSheet, maker: RowMaker, day_zero: date) -> Table:
    grid = _grid(sheet, maker.limits)
    remarks = undo_false_dates(grid, day_zero)
    texts = (
        (line, [value if isinstance(value, str) else as_text(value) for value in row])
        for line, row in grid.items()
    )
    rows = [
        replace(row, cell_remarks=(*row.cell_remarks, *remarks[row.line])) if row.line in remarks else row
        for row in maker.rows(texts)
    ]
    return Table(sheet.name, rows, day_zero=day_zero)


def _grid(sheet: CalamineSheet, limits: Limits) -> dict[int, list[Value]]:
    """Return the values of each row that has any, by line."""
    if sheet.end:
        check_width(sheet.end[1] + 1)
    rows = cast("list[list[Value]]", sheet.to_python(skip_empty_area=False))
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        # A cell merged downwards belongs to each of its rows.
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    grid = {line: row for line, row in enumerate(rows, 1) if row.count("") < len(row)}
    limits.check_rows(len(grid), SPARE_ROWS)
    return grid
