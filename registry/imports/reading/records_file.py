"""Reads a file of fight records into bouts.

Nothing here touches the database, since it runs in a capped process.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext, ngettext, pgettext_lazy

from games.text import listed
from registry.enums import BoutClass
from registry.imports.findings import Findings, Options, Remark, quoted
from registry.imports.reading import words
from registry.imports.reading.bouts import BoutRow
from registry.imports.reading.columns import Column, ColumnUse
from registry.imports.reading.glossary import Wording
from registry.imports.reading.layout import Layout, choose_table, lay_out
from registry.imports.reading.rows import RowReader
from registry.imports.reading.running_record import check_stated_record
from registry.imports.reading.sections import ask_if_one_career
from registry.imports.reading.shared_cells import is_a_date
from registry.imports.reading.unused_columns import report_unused_columns
from tabular import Limits, Row, UnreadableTable, budget_for, read_tables, read_within

_NEEDED = {
    Column.DATE: pgettext_lazy("what a column gives", "the date"),
    Column.OPPONENT: pgettext_lazy("what a column gives", "the opponent"),
    Column.RESULT: pgettext_lazy("what a column gives", "the result"),
}
LIMITS = Limits(megabytes=50, rows=250_000)
_MOST_IDS_OFFERED = 100


@dataclass
class RecordsFile:
    """The bouts that a file holds, with how its rows, columns and words were understood."""

    findings: Findings
    format: str = ""
    encoding: str = ""
    columns: list[ColumnUse] = field(default_factory=list)
    bouts: list[BoutRow] = field(default_factory=list)
    other_rows: dict[int, str] = field(default_factory=dict)
    """The start of the text of each row that gave no bout, by line."""
    headings: set[int] = field(default_factory=set)
    """The lines of titles and headings."""
    notes: set[int] = field(default_factory=set)
    """The lines that were added to the notes of the bout above them."""
    results: list[Wording] = field(default_factory=list)
    methods: list[Wording] = field(default_factory=list)
    is_career: bool = False
    """Whether the file names only the opponents."""
    title_discipline: str = ""
    """The discipline that the table's name or title rows give, if any."""


def read_records(data: bytes, options: Options, today: date) -> RecordsFile:
    """Return what the file holds. Whatever is wrong with it is among the findings."""
    try:
        return read_within(budget_for(data), records_in, data, options, today, in_background=True)
    except UnreadableTable as error:
        return RecordsFile(Findings(options.answers, errors=[Remark(None, error.detail)]))


def records_in(data: bytes, options: Options, today: date) -> RecordsFile:
    """Do the work of `read_records` in this process, with no cap."""
    reading = RecordsFile(Findings(options.answers))
    try:
        _read(reading, data, options, today)
    except UnreadableTable as error:
        reading.findings.refuse(error.line, error.detail)
    return reading


def open_table(reading: RecordsFile, data: bytes, limits: Limits, encoding: str) -> Layout | None:
    """Return the file's table of bouts with its columns understood, or None if the user must choose one."""
    findings = reading.findings
    document = read_tables(data, limits, encoding)
    reading.format = ", ".join(filter(None, (document.format, document.encoding)))
    reading.encoding = document.encoding
    if document.encoding_is_a_guess:
        message = gettext(
            "The file is not Unicode, and was read as %(encoding)s. "
            "Check the names, and choose another encoding if they look wrong."
        )
        findings.warn(None, message % {"encoding": document.encoding})
    table = choose_table(document.tables, findings)
    if table is None:
        return None
    for line, remark in table.remarks:
        findings.warn(line, remark)
    layout = lay_out(table, findings)
    limits.check_rows(len(layout.rows))
    reading.columns, reading.is_career = layout.uses, layout.is_career
    _pass_over_titles(reading, layout)
    return layout


def _read(reading: RecordsFile, data: bytes, options: Options, today: date) -> None:
    findings = reading.findings
    layout = open_table(reading, data, LIMITS, options.encoding)
    if layout is None:
        return
    table = layout.table
    if reading.format.startswith("text") and layout.width == 1:
        message = gettext(
            "No separator was found between the columns. "
            "Use commas, semicolons or tabs, or put a line such as sep=* first."
        )
        findings.refuse(table.rows[0].line, message)
    elif layout.missing:
        missing = listed((str(_NEEDED[column]) for column in layout.missing), "or")
        findings.refuse(
            layout.header.line if layout.header else None,
            gettext(
                "No column gives %(missing)s. Use the headings Date, Opponent and Result, or say "
                "which column is which."
            )
            % {"missing": missing},
        )
    elif not findings.errors:
        report_unused_columns(layout, findings)
        _read_rows(reading, layout, options, today)
    read = {bout.line for bout in reading.bouts}
    reading.other_rows = {row.line: _text_of(row) for row in table.rows if row.line not in read}


def _text_of(row: Row) -> str:
    return " | ".join(cell[:200] for cell in row.cells if cell)[:200]


def _pass_over_titles(reading: RecordsFile, layout: Layout) -> None:
    if layout.header:
        reading.headings.add(layout.header.line)
    for row in layout.above:
        if sum(map(bool, row.cells)) > 2 and any(map(is_a_date, row.cells)):
            reading.findings.skip(row.line, gettext("This may be a bout, but it stands above the headings."))
        else:
            reading.headings.add(row.line)


def _read_rows(reading: RecordsFile, layout: Layout, options: Options, today: date) -> None:
    findings = reading.findings
    rows = RowReader(layout, options.fighter, today, findings)
    reading.bouts = rows.bouts()
    reading.headings.update(rows.headings)
    reading.notes.update(rows.notes)
    reading.results, reading.methods = rows.results.in_order(), rows.methods.in_order()
    reading.title_discipline = words.discipline_of(layout.title) or ""
    if layout.table.ends_abruptly and layout.rows and len(layout.rows[-1].cells) > 1:
        check_last_row(reading, layout.rows[-1].line)
    if not reading.bouts and not findings.errors:
        findings.refuse(None, gettext("The table has no bouts with a date and a result."))
    if layout.is_career and Column.FIGHTER_ID in layout.columns:
        _keep_one_career(reading, rows.texts(Column.FIGHTER_ID))
    if layout.is_career:
        ask_if_one_career(layout.table.rows, {bout.line for bout in reading.bouts}, findings)
    _add_warnings(reading, layout, options)
    if layout.is_career and Column.RECORD in layout.columns:
        check_stated_record(reading.bouts, rows.texts(Column.RECORD), findings)
    columns = {key for key in findings.answers if key.startswith("column:")} - {
        use.key for use in reading.columns
    }
    for key in (
        *sorted(columns),
        *rows.results.unused_answers.values(),
        *rows.methods.unused_answers.values(),
    ):
        findings.warn(
            None, gettext("The answer to %(key)s fits nothing in the table.") % {"key": quoted(key)}
        )


def _keep_one_career(reading: RecordsFile, ids: dict[int, str]) -> None:
    """Ask whose bouts to keep, where a career's rows have several ids of their own, and skip the rest."""
    findings = reading.findings
    counts = Counter(ids[bout.line] for bout in reading.bouts if not words.is_blank(ids[bout.line]))
    if len(counts) < 2:
        return
    offered = [ref for ref, _ in counts.most_common(_MOST_IDS_OFFERED)]
    offered += [ref for ref in [findings.answers.get("own_id", "")] if ref in counts]
    question = gettext(
        "The table has the bouts of %(count)s fighters, by their ids, but not their names. "
        "Which id's career is to be imported?"
    )
    own = findings.ask("own_id", question % {"count": f"{len(counts):,}"}, {ref: ref for ref in offered})
    reason = gettext("This bout is not under the id whose career is imported.")
    for bout in reading.bouts:
        if ids[bout.line] != own or not own:
            findings.skip(bout.line, reason)
    reading.bouts = [bout for bout in reading.bouts if own and ids[bout.line] == own]


def _add_warnings(reading: RecordsFile, layout: Layout, options: Options) -> None:
    findings = reading.findings
    if reading.bouts and not any(bout.opponent.name for bout in reading.bouts):
        findings.warn(
            None, gettext("No row names an opponent. Check that the right column is read as Opponent.")
        )
    unnamed = [bout.line for bout in reading.bouts if not bout.fighter.name]
    if unnamed and Column.FIGHTER in layout.columns:
        message = ngettext(
            "%(count)s row does not name its fighter. A name is not carried down from the row above.",
            "%(count)s rows do not name their fighter. A name is not carried down from the row above.",
            len(unnamed),
        )
        findings.warn(unnamed[0], message % {"count": f"{len(unnamed):,}"})
    if layout.results:
        findings.warn(
            None, gettext("No column gives the results, so they are taken from the running record.")
        )
    says_amateur = words.class_of(layout.title) is BoutClass.AMATEUR
    if says_amateur and not options.bout_class and Column.CLASS not in layout.columns:
        findings.warn(
            None,
            gettext("The title says “amateur”, but bouts count as professional unless you set the class."),
        )


def check_last_row(reading: RecordsFile, line: int) -> None:
    """Refuse a file whose last row stops short, unless that row is only a footer."""
    if line not in reading.findings.not_bouts:
        reason = gettext(
            "The last row stops short, so the file may be cut off. If it is whole, end it with a line break."
        )
        reading.findings.refuse(line, reason)
