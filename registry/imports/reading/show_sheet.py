"""Reads a promoter's sheet of one night's bouts, whose rows need no date, nor on a bill a result.

Nothing here touches the database, since it runs in a capped process.
"""

import re
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from registry.careers.dates import PartialDate
from registry.enums import BoutKind
from registry.imports.findings import Findings, Options, Remark, UnreadableRow, quoted
from registry.imports.reading import words
from registry.imports.reading.bouts import BoutRow, Person
from registry.imports.reading.columns import HEADINGS, SIDES, Cells, Column
from registry.imports.reading.layout import Layout
from registry.imports.reading.outcomes import RowOutcome
from registry.imports.reading.phrases import normalised
from registry.imports.reading.records_file import RecordsFile, check_last_row, open_table
from registry.imports.reading.rounds_and_times import marked_round, time_of, without_round_and_time
from registry.imports.reading.rows import NotABout, RowReader
from registry.imports.reading.unused_columns import report_unused_columns
from registry.imports.reading.words import CHILDS_TITLE
from tabular import Limits, Row, UnreadableTable, budget_for, read_within

MOST_BOUTS = 100
LIMITS = Limits(megabytes=1, rows=3 * MOST_BOUTS)
# Boxing's junior weights are for adults.
_YOUNG = re.compile(
    r"\b(?:juniors?(?![ -]?(?:\w+weight|fly|bantam|feather|light|welter|middle|heavy))|youth|cadets?|kids?"
    r"|school(?:boy|girl)?s?|(?:u|under)[ -]?(?:[6-9]|1[0-8])s?\b(?![ .]?(?:kg|lb|st|\d)))\b"
    r"|มวยเด็ก|รุ่นเด็ก|เยาวชน|ยุวชน|(?:ไม่เกิน|ต่ำกว่า) ?(?:[6-9]|1[0-8]) ?ปี",
    re.IGNORECASE,
)


@dataclass
class ShowFile(RecordsFile):
    """The bouts of a show's sheet, with how it was understood."""

    young: set[int] = field(default_factory=set)
    """The lines that seem to be of bouts between children."""


def read_show_sheet(data: bytes, options: Options, night: date, *, is_bill: bool) -> ShowFile:
    """Return what the sheet holds. Whatever is wrong with it is among the findings."""
    try:
        return read_within(budget_for(data), _sheet_in, data, options, night, is_bill)
    except UnreadableTable as error:
        return ShowFile(Findings(options.answers, errors=[Remark(None, error.detail)]))


def _sheet_in(data: bytes, options: Options, night: date, is_bill: bool) -> ShowFile:
    reading = ShowFile(Findings(options.answers))
    try:
        layout = open_table(reading, data, LIMITS, options.encoding)
    except UnreadableTable as error:
        reading.findings.refuse(error.line, error.detail)
        return reading
    if layout:
        _check_columns(layout, reading.findings, is_bill=is_bill)
        if not reading.findings.errors:
            _read_rows(reading, layout, night, is_bill=is_bill)
    return reading


def _check_columns(layout: Layout, findings: Findings, *, is_bill: bool) -> None:
    line = layout.header.line if layout.header else None
    if layout.is_career or layout.names_are_stacked or Column.OPPONENT in layout.missing:
        message = _("No columns name both fighters. Use the headings Red and Blue, or say which is which.")
        findings.refuse(line, message)
    elif Column.RESULT in layout.missing and not is_bill:
        findings.refuse(line, _("No column says who won. Use the heading Winner, or say which column it is."))


def _read_rows(reading: ShowFile, layout: Layout, night: date, *, is_bill: bool) -> None:
    findings = reading.findings
    report_unused_columns(layout, findings)
    rows = _ShowRowReader(layout, night, findings, is_bill=is_bill)
    reading.bouts, reading.young = rows.bouts(), _young_lines(layout)
    if layout.table.ends_abruptly and layout.rows and len(layout.rows[-1].cells) > 1:
        check_last_row(reading, layout.rows[-1].line)
    if not reading.bouts and not findings.errors:
        findings.refuse(None, _("The sheet has no bouts."))


def _young_lines(layout: Layout) -> set[int]:
    """Return the lines that say “Junior”, “U16” or the like, or follow such a title.

    A name says nothing of age, since Junior is one, unless it has a Thai child's title before it.
    """
    names = {index for column, index in layout.columns.items() if column in (*SIDES, Column.BOUT)}
    lines, is_section = set(), bool(_YOUNG.search(layout.title))
    for row in layout.rows:
        if sum(map(bool, row.cells)) == 1 and not any(map(row.cell, names - {0})):
            is_section = bool(_YOUNG.search(" ".join(row.cells)))
        rest = " | ".join(cell[:200] for index, cell in enumerate(row.cells) if index not in names)
        if is_section or _YOUNG.search(rest) or any(CHILDS_TITLE.search(row.cell(index)) for index in names):
            lines.add(row.line)
    return lines


class _ShowRowReader(RowReader):
    """Reads rows that are all of one night. A bout that lacks something stops the sheet."""

    def __init__(self, layout: Layout, night: date, findings: Findings, *, is_bill: bool) -> None:
        super().__init__(layout, "", night, findings)
        self._night, self._is_bill = PartialDate(night.year, night.month, night.day), is_bill

    def _bout(self, row: Row, date_text: str) -> BoutRow:
        """Return the bout, with a round or time in its method moved out, so that no page shows it twice."""
        bout = super()._bout(row, date_text)
        number, method = marked_round(bout.method_text), without_round_and_time(bout.method_text)
        if number is None or bout.round not in (None, number):
            return bout
        return bout._replace(
            round=number,
            time=bout.time or time_of(bout.method_text) or "",
            method_text="" if normalised(method) == bout.method else method,
        )

    def _is_a_header(self, row: Row) -> bool:
        # A bout can read “Red, Draw, Decision”, which are headings too.
        header = self._layout.header
        return header is not None and HEADINGS.columns(row) == HEADINGS.columns(header) != {}

    def _check_is_a_bout(self, row: Row, cells: Cells, date_text: str, opponent: Person) -> None:
        named = [side for side in self._sides if cells.get(side)]
        filled = list(filter(None, row.cells))
        is_label = len(filled) < 2 or words.is_a_total(filled[0])
        if not (named or cells.get(Column.BOUT)) or (len(named) < 2 and is_label):
            raise NotABout(filled)
        self._cells.check(row, cells)
        if self._layout.header and len(row.cells) > max(
            len(self._layout.header.cells), max(self._layout.columns.values()) + 1
        ):
            raise UnreadableRow(_("The row has more cells than there are headings."))

    def _outcome(self, line: int, cells: Cells, fighter: Person, opponent: Person) -> RowOutcome:
        if not all(one.name and not words.is_a_bye(one.name) for one in (fighter, opponent)):
            raise UnreadableRow(_("The row does not name two fighters. Add the name, or take the row out."))
        if self._is_bill:
            return RowOutcome("", BoutKind.CONTEST, "", "")
        return super()._outcome(line, cells, fighter, opponent)

    def _without_a_result(self, opponent: Person) -> None:
        if not self._is_bill:
            message = _("The bout with %(name)s has no result. Say who won, or write Draw or Cancelled.")
            raise UnreadableRow(message % {"name": opponent.name})

    def _date_of(self, line: int, text: str) -> PartialDate:
        if not (words.is_blank(text) or self._dates.could_be(text, self._night)):
            message = _("The row is dated %(text)s, but the show is on %(date)s. A sheet is of one night.")
            raise UnreadableRow(message % {"text": quoted(text), "date": self._night})
        return self._night
