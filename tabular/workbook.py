"""Reads XLSX workbooks."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from datetime import date
from functools import partial
from typing import cast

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

_MAX_PARTS = 2_000
_MAX_AREA = 10_000_000
_CELL_WITH = rb"""<(?:\w+:)?c(?>\s[^<>]*?\b%b["'])[^<>]*+(?<!/)>"""
_FILLED_CELL = re.compile(_CELL_WITH % rb"""r=["']([A-Za-z]+)(\d{1,10})""" + rb"(?!</)")
_SHARED_TEXT = re.compile(_CELL_WITH % rb"""t=["']s""" + rb"\s*<(?:\w+:)?v>(\d{1,9})<")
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
        book = CalamineWorkbook.from_filelike(_checked_copy(parts, limits, day_zero))
        return [
            _table(book.get_sheet_by_name(sheet.name), maker, day_zero)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except _DAMAGED:
        raise UnreadableTable("The workbook is damaged or cut off. Save it again as XLSX or CSV.") from None


def _parts(data: bytes, limits: Limits) -> dict[str, bytes]:
    """Return the workbook's XML parts by name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        limits.check_size(sum(part.file_size for part in listed), "Once unzipped, the file")
        if len(listed) > _MAX_PARTS or "xl/workbook.xml" not in archive.namelist():
            raise UnreadableTable("This is not an XLSX workbook. Save the table as XLSX or CSV.")
        parts = {}
        for part in listed:
            if part.filename.endswith((".xml", ".rels")):
                with archive.open(part) as file:
                    parts[part.filename] = file.read(part.file_size)
    return parts


def _checked_copy(parts: dict[str, bytes], limits: Limits, day_zero: date) -> io.BytesIO:
    """Return the parts repacked, so that the parser gets only what was measured here."""
    shared = next((xml for name, xml in parts.items() if name.lower() == "xl/sharedstrings.xml"), b"")
    lengths = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:])))
    spelled_out = partial(_spelled_out, _month_styles(parts.get("xl/styles.xml", b"")), day_zero)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as repacked:
        for name, xml in parts.items():
            _check_extent(xml, limits)
            # A workbook stores a text once, however many cells show it.
            shown = sum(lengths.get(int(index), 0) for index in _SHARED_TEXT.findall(xml))
            limits.check_size(shown // 2, "Once unzipped, the file")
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


def _check_extent(xml: bytes, limits: Limits) -> None:
    """Refuse a sheet that reaches too far.

    The parser lays a sheet out in full, so one cell in its far corner would take gigabytes.
    """
    columns, rows = set(), set()
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1].upper())
        rows.add(cell[2])
    if not rows:
        return
    limits.check_rows(len(rows), SPARE_ROWS)
    width = max(
        sum(26**place * (letter - 64) for place, letter in enumerate(name[::-1][:4])) for name in columns
    )
    check_width(width)
    last = max(map(int, rows))
    if width * last > _MAX_AREA:
        raise UnreadableTable(
            f"The sheet reaches down to row {last:,}. Delete its stray cells.", code="too_large"
        )


def _table(sheet: CalamineSheet, maker: RowMaker, day_zero: date) -> Table:
    grid = _grid(sheet)
    remarks = undo_false_dates(grid, day_zero)
    texts = ([value if isinstance(value, str) else as_text(value) for value in row] for row in grid)
    rows = [
        replace(row, cell_remarks=(*row.cell_remarks, *remarks[row.line])) if row.line in remarks else row
        for row in maker.rows(enumerate(texts, 1))
    ]
    return Table(sheet.name, rows, day_zero=day_zero)


def _grid(sheet: CalamineSheet) -> list[list[Value]]:
    grid = cast("list[list[Value]]", sheet.to_python(skip_empty_area=False))
    spare = _MAX_AREA
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        # A cell merged downwards belongs to each of its rows.
        below = grid[top + 1 : bottom + 1][:spare]
        spare -= len(below)
        for row in below:
            if left < len(row):
                row[left] = grid[top][left]
    return grid
