"""From a file to bouts. Nothing here touches the database, so it can run in a process of its own."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from common.tables import Limits, UnreadableTable, read_tables
from registry.imports import wording
from registry.imports.bouts import Bout
from registry.imports.columns import Column, ColumnUse, Layout, choose_table, lay_out
from registry.imports.findings import Findings, Options
from registry.imports.rows import NOT_A_BOUT, RowReader
from registry.words import BoutClass, BoutKind, Result

LIMITS = Limits(megabytes=50, rows=250_000)


@dataclass
class Reading:
    findings: Findings
    format: str = ""
    columns: list[ColumnUse] = field(default_factory=list)
    bouts: list[Bout] = field(default_factory=list)
    is_career: bool = False
    """It names only the opponents."""
    title_discipline: str = ""
    """What the table's name or title rows say that it is."""


def read_records(data: bytes, options: Options, today: date) -> Reading:
    """Whatever is wrong with the file is among the findings."""
    reading = Reading(Findings(options.answers))
    try:
        _read(reading, data, options, today)
    except UnreadableTable as error:
        reading.findings.refuse(error.line, error.detail)
    return reading


def _read(reading: Reading, data: bytes, options: Options, today: date) -> None:
    findings = reading.findings
    document = read_tables(data, LIMITS, options.encoding)
    reading.format = ", ".join(filter(None, (document.format, document.encoding)))
    if document.encoding_is_a_guess:
        findings.warn(None, f"The file is not Unicode, and was read as {document.encoding}. Check the names.")
    table = choose_table(document.tables, findings)
    if table is None:
        return
    layout = lay_out(table, findings)
    LIMITS.check_rows(len(layout.rows))
    reading.columns, reading.is_career = layout.uses, layout.is_career
    if layout.missing:
        findings.refuse(
            layout.header.line if layout.header else None,
            f"No column gives {' or '.join(layout.missing)}. "
            "Use the headings Date, Opponent and Result, or say which column is which.",
        )
    if findings.errors:
        return
    rows = RowReader(layout, options.fighter, today, findings)
    reading.bouts = rows.bouts()
    reading.title_discipline = wording.discipline_of(layout.title) or ""
    if table.ends_abruptly and layout.rows and len(layout.rows[-1].cells) > 1:
        _check_last_row(reading, layout.rows[-1].line)
    if not reading.bouts and not findings.errors:
        findings.refuse(None, "The table has no bouts with a date and a result.")
    _add_warnings(reading, layout, options)
    if layout.is_career and Column.RECORD in layout.columns:
        _check_stated_record(reading, {row.line: rows.cell(row, Column.RECORD) for row in layout.rows})


def _add_warnings(reading: Reading, layout: Layout, options: Options) -> None:
    findings = reading.findings
    if reading.bouts and not any(bout.opponent.name for bout in reading.bouts):
        findings.warn(None, "No row names an opponent. Check that the right column is read as Opponent.")
    says_amateur = wording.class_of(layout.title) is BoutClass.AMATEUR
    if says_amateur and not options.bout_class and Column.CLASS not in layout.columns:
        findings.warn(
            None, "The title says “amateur”, but bouts count as professional unless you set the class."
        )


def _check_last_row(reading: Reading, line: int) -> None:
    if not any(
        remark.line == line and remark.reason.startswith(NOT_A_BOUT) for remark in reading.findings.skipped
    ):
        reason = (
            "The last row stops short, so the file may be cut off. If it is whole, end it with a line break."
        )
        reading.findings.refuse(line, reason)


def _check_stated_record(reading: Reading, texts: dict[int, str]) -> None:
    cells = [(wording.stated_record(text), bout.line) for bout in reading.bouts if (text := texts[bout.line])]
    stated = [(record, line) for record, line in cells if record]
    # A spreadsheet turns 5-3 into a date, and what it leaves of the column then proves nothing.
    if not stated or any(record is None and not wording.is_blank(texts[line]) for record, line in cells):
        return
    record, line = max(stated, key=lambda found: sum(found[0]))
    results = Counter(bout.result for bout in reading.bouts if bout.kind == BoutKind.CONTEST)
    counted = (results[Result.WIN], results[Result.LOSS], results[Result.DRAW])
    if counted != record:
        says, rows = ("–".join(map(str, tally if tally[2] else tally[:2])) for tally in (record, counted))
        reading.findings.warn(line, f"The stated record is {says}, but the rows add up to {rows}.")
