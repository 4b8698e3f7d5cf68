"""XLSX workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from common.tables.table import SPARE_ROWS, Limits, RowMaker, Table, UnreadableTable, check_width

_MAX_PARTS = 2_000
_MAX_AREA = 10_000_000
_CELL_WITH = rb"""<(?:\w+:)?c(?>\s[^<>]*?\b%b["'])[^<>]*+(?<!/)>"""
_FILLED_CELL = re.compile(_CELL_WITH % rb"""r=["']([A-Za-z]+)(\d{1,10})""" + rb"(?!</)")
_SHARED_TEXT = re.compile(_CELL_WITH % rb"""t=["']s""" + rb"\s*<(?:\w+:)?v>(\d{1,9})<")
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError, CalamineError)


def read_workbook(data: bytes, limits: Limits) -> list[Table]:
    maker = RowMaker(limits, guarded=True)
    try:
        book = CalamineWorkbook.from_filelike(_checked_copy(data, limits))
        return [
            Table(sheet.name, maker.rows(_cells(book.get_sheet_by_name(sheet.name))))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except _DAMAGED:
        raise UnreadableTable("The workbook is damaged or cut off. Save it again as XLSX or CSV.") from None


def _checked_copy(data: bytes, limits: Limits) -> io.BytesIO:
    """The parts that hold cells, repacked, so that the parser gets only what was measured here."""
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
    shared = next((xml for name, xml in parts.items() if name.lower() == "xl/sharedstrings.xml"), b"")
    lengths = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:])))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as repacked:
        for name, xml in parts.items():
            _check_extent(xml, limits)
            # A workbook stores a text once, however many cells show it.
            shown = sum(lengths.get(int(index), 0) for index in _SHARED_TEXT.findall(xml))
            limits.check_size(shown // 2, "Once unzipped, the file")
            repacked.writestr(name, xml)
    copy.seek(0)
    return copy


def _check_extent(xml: bytes, limits: Limits) -> None:
    """The parser lays a sheet out in full, so one cell in its far corner would take gigabytes."""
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


def _cells(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    grid = sheet.to_python(skip_empty_area=False)
    spare = _MAX_AREA
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        # A cell merged downwards belongs to each of its rows.
        below = grid[top + 1 : bottom + 1][:spare]
        spare -= len(below)
        for row in below:
            if left < len(row):
                row[left] = grid[top][left]
    for line, row in enumerate(grid, 1):
        yield line, [value if isinstance(value, str) else _as_text(value) for value in row]


def _as_text(value: float | date | time | timedelta) -> str:
    match value:
        case datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case time():
            return _as_text(datetime.combine(date.min, value) - datetime.combine(date.min, time()))
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case float() if value.is_integer():
            return str(int(value))
    return str(value)
