"""Turns the rows of a table into bouts."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from registry.careers.dates import PartialDate
from registry.enums import BoutKind
from registry.imports.findings import SKIP, Findings, SkippedRow, UnreadableRow, quoted
from registry.imports.reading import words
from registry.imports.reading.bouts import NOBODY, BoutRow, Person
from registry.imports.reading.cells import CellReader
from registry.imports.reading.columns import HEADINGS, Cells, Column, names_the_round
from registry.imports.reading.dates import DateReader
from registry.imports.reading.details import DetailReader
from registry.imports.reading.layout import Layout
from registry.imports.reading.outcomes import OutcomeReader, RowOutcome
from registry.imports.reading.phrases import normalised
from registry.imports.reading.sections import Section, section_headed_by
from registry.imports.reading.shared_cells import name_of
from registry.imports.reading.titles import mentions_a_title
from tabular import Row

LONGEST_NAME = 120
LONGEST_ID = 100
UNREADABLE_ROWS = "unreadable_rows"
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]")
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_KINDS: dict[str, StrOrPromise] = {
    BoutKind.EXHIBITION: pgettext_lazy("kind of bout in a sentence", "exhibition"),
    BoutKind.WALKOVER: pgettext_lazy("kind of bout in a sentence", "walkover"),
    BoutKind.CANCELLED: pgettext_lazy("kind of bout in a sentence", "cancelled"),
}
_OVERFLOW = gettext_lazy(
    "The row has more cells than there are headings, so check that each is in its column."
)


class NotABout(SkippedRow):
    """The row is some other text, such as a footnote."""

    def __init__(self, cells: Iterable[str]) -> None:
        super().__init__(_("Not a bout: %(text)s.") % {"text": quoted(" ".join(filter(None, cells)))})


class RowReader:
    """Reads each row of one table as a bout, a heading or a note, or reports why it cannot."""

    def __init__(self, layout: Layout, subject: str, today: date, findings: Findings) -> None:
        self._layout, self._sides, self._today, self._findings = layout, layout.sides, today, findings
        self._cells = CellReader(layout, findings)
        self._person = cache(_person)
        self._outcomes = OutcomeReader(layout, subject, set(self.texts(Column.RESULT).values()), findings)
        self._details = DetailReader(
            set(self.texts(Column.TIME).values()),
            findings,
            time_has_round=Column.ROUND not in layout.columns
            and names_the_round(layout.heading(layout.columns.get(Column.TIME))),
        )
        self._date_texts = {row.line: self._cells.date_text(row) for row in layout.rows}
        self._dates = DateReader(self._date_texts.items(), today.year, findings)
        self.results, self.methods = self._outcomes.glossary, self._outcomes.methods.glossary
        self._section = Section()
        self.headings: list[int] = []
        """The lines that repeat the headings or begin a section."""
        self.notes: list[int] = []
        """The lines that were added to the notes of the bout above them."""

    def texts(self, column: Column) -> dict[int, str]:
        """Return the text of a column, by line."""
        return {row.line: self._cells.cell(row, column) for row in self._layout.rows}

    def bouts(self) -> list[BoutRow]:
        """Return the table's bouts. Each of its other rows is a heading, a note or among the findings."""
        bouts: list[BoutRow] = []
        for row in self._layout.rows:
            if bouts and bouts[-1].line == row.line - 1 and _is_a_note(row):
                notes = f"{bouts[-1].notes} {self._cells.tidy(row.cells[-1])}".strip()
                bouts[-1] = bouts[-1]._replace(notes=self._details.fit(row.line, "notes", notes))
                self.notes.append(row.line)
                continue
            if section := section_headed_by(row, self._findings):
                self._section = section
                self.headings.append(row.line)
                continue
            try:
                date_text = self._date_texts[row.line]
                if self._dates.is_date(date_text) or not self._is_a_header(row):
                    bouts.append(self._bout(row, date_text))
                else:
                    self.headings.append(row.line)
            except SkippedRow as reason:
                self._findings.skip(row.line, str(reason))
                if isinstance(reason, NotABout):
                    self._findings.not_bouts.add(row.line)
            except UnreadableRow as reason:
                report_unreadable(self._findings, row.line, str(reason))
        self._cells.report_left_out()
        self._outcomes.methods.report_unknown()
        return bouts

    def _is_a_header(self, row: Row) -> bool:
        header = self._layout.header
        named = HEADINGS.columns(row)
        if header is None or len(named) < 3:
            return header is not None and row.cells == header.cells
        if named != HEADINGS.columns(header):
            self._findings.refuse(
                row.line, _("A table with other columns starts here. Import each by itself.")
            )
        return True

    def _bout(self, row: Row, date_text: str) -> BoutRow:
        line, details = row.line, self._details
        cells = self._cells.cells(row)
        fighter = self._person(cells.get(self._sides[0], ""), cells.get(Column.FIGHTER_ID, ""))
        opponent = self._person(cells[self._sides[1]], cells.get(Column.OPPONENT_ID, ""))
        self._check_is_a_bout(row, cells, date_text, opponent)
        self._cells.check(row, cells)
        result, kind, method, method_text = self._outcome(line, cells, fighter, opponent)
        if words.is_a_bye(fighter.name) or words.is_a_bye(opponent.name):
            fighter, opponent = (NOBODY if words.is_a_bye(one.name) else one for one in (fighter, opponent))
            kind = BoutKind.WALKOVER
        if not result and kind == BoutKind.CONTEST:
            self._without_a_result(opponent)
        when = self._date_of(line, date_text)
        if kind != BoutKind.CONTEST:
            self._findings.warn(
                line,
                _("The bout with %(name)s is marked “%(kind)s”: it is kept, but does not count.")
                % {"name": _name(opponent), "kind": _KINDS[kind]},
            )
        elif result and when.earliest > self._today:
            self._findings.warn(
                line, _("%(date)s is in the future, so this bout does not count yet.") % {"date": when}
            )
        return BoutRow(
            line=line,
            fighter=fighter,
            opponent=opponent,
            date=when,
            result=result,
            kind=kind,
            method=method,
            method_text="" if normalised(method_text) == method else details.fit(line, "method", method_text),
            round=details.round(line, cells, method_text),
            time=details.time(line, cells, method_text),
            event=details.fit(line, "event", cells.get(Column.EVENT, "")),
            location=details.fit(line, "location", cells.get(Column.LOCATION, "")),
            notes=details.fit(line, "notes", cells.get(Column.NOTES, "")),
            discipline=details.discipline(line, cells.get(Column.DISCIPLINE, "")) or self._section.discipline,
            bout_class=details.bout_class(line, cells.get(Column.CLASS, "")) or self._section.bout_class,
        )

    def _outcome(self, line: int, cells: Cells, fighter: Person, opponent: Person) -> RowOutcome:
        return self._outcomes.of(line, cells, fighter, opponent)

    def _without_a_result(self, opponent: Person) -> None:
        raise SkippedRow(_("The bout with %(name)s has no result.") % {"name": _name(opponent)})

    def _date_of(self, line: int, text: str) -> PartialDate:
        return self._dates.on(line, text)

    def _check_is_a_bout(self, row: Row, cells: Cells, date_text: str, opponent: Person) -> None:
        """Raise `SkippedRow` or `UnreadableRow` unless the row has a date and more than one cell."""
        header = self._layout.header
        overflows = header and len(row.cells) > max(
            len(header.cells), *(i + 1 for i in self._layout.columns.values())
        )
        stands_alone = not any(row.cells[:-1])
        if self._dates.is_date(date_text) and not stands_alone:
            if overflows:
                self._findings.warn(row.line, str(_OVERFLOW))
            return
        has_result = words.result_of(cells[Column.RESULT]) if Column.RESULT in cells else opponent.name
        looks_dated = opponent.name and re.search(r"\d{4}", date_text)
        if stands_alone or not (has_result or looks_dated or overflows):
            raise NotABout(row.cells)
        self._cells.check(row, cells)
        if words.is_blank(date_text):
            raise SkippedRow(
                _("The bout with %(name)s has no date. A year is enough.") % {"name": _name(opponent)}
            )
        advice = _OVERFLOW if overflows else _("Write it like 2019-03-30, March 2019 or 2019.")
        raise UnreadableRow(
            _("%(text)s is not a date. %(advice)s") % {"text": quoted(date_text), "advice": advice}
        )


def report_unreadable(findings: Findings, line: int, reason: str) -> None:
    """Report a row that cannot be read. It stops the import, unless such rows are to be skipped."""
    choices = {"refuse": _("Import nothing"), SKIP: _("Skip them and import the rest")}
    question = _("Some rows cannot be read. What should become of them?")
    if findings.ask(UNREADABLE_ROWS, question, choices, required=False) == SKIP:
        findings.skip(line, reason)
    else:
        findings.refuse(line, reason)


def _person(name: str, ref: str) -> Person:
    if error := _SPREADSHEET_ERROR.fullmatch(name) or _SPREADSHEET_ERROR.fullmatch(ref):
        raise UnreadableRow(
            _("%(text)s is a spreadsheet's error, where a name or an id should be.")
            % {"text": quoted(error[0])}
        )
    if _ROUNDED_ID.fullmatch(ref):
        raise UnreadableRow(
            _("A spreadsheet has rounded the id %(text)s. Format that column as text.")
            % {"text": quoted(ref)}
        )
    person = Person(name_of(name), "" if words.is_blank(ref) else re.sub(r"(?<=\d)\.0$", "", ref))
    if len(person.name) > LONGEST_NAME:
        raise UnreadableRow(
            _("%(text)s is over the %(most)s characters that a name may have.")
            % {"text": quoted(name), "most": LONGEST_NAME}
        )
    if len(person.ref) > LONGEST_ID:
        raise UnreadableRow(
            _("%(text)s is over the %(most)s characters that an id may have.")
            % {"text": quoted(ref), "most": LONGEST_ID}
        )
    return person if person.name else NOBODY


def _is_a_note(row: Row) -> bool:
    """Return whether the row only mentions a title, as kickboxing records do below the bout."""
    return not any(row.cells[:-1]) and mentions_a_title(row.cells[-1])


def _name(opponent: Person) -> str:
    return opponent.name or _("an unknown opponent")
