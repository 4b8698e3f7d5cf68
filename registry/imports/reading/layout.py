"""Finds which table of a file holds the bouts, and what each of its columns means."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext, ngettext

from registry.enums import FightResult
from registry.imports.findings import Findings, quoted
from registry.imports.reading import words
from registry.imports.reading.columns import (
    HEADINGS,
    IGNORE,
    SIDES,
    Column,
    ColumnUse,
    IdOf,
    includes_the_referee,
)
from registry.imports.reading.phrases import normalised
from registry.imports.reading.running_record import results_by_record
from registry.imports.reading.shared_cells import is_a_date, split_bout, split_date
from tabular import Row, Table, find_header, without_footnotes
from tabular.table import SPARE_ROWS

SAMPLE_ROWS = 200
# "Class" may be a weight class and "Rules" a sanctioning body, so the cells must fit as well.
_CELL_CHECKS: dict[Column, Callable[[str], object]] = {
    Column.DISCIPLINE: words.discipline_of,
    Column.CLASS: words.class_of,
    Column.KIND: words.kind_of,
    Column.METHOD_DETAIL: lambda text: any(map(str.isalpha, text)),
}


@dataclass
class Layout:
    """A table's rows, and the meaning of each column."""

    table: Table
    header: Row | None
    above: list[Row]
    """The rows over the headings."""
    rows: list[Row]
    columns: dict[Column, int] = field(default_factory=dict)
    names_are_stacked: bool = False
    """Each row has the table's subject and then the opponent, one under the other in a cell."""
    results: dict[int, FightResult] = field(default_factory=dict)
    """Each line's result, in a table where only the running record gives them."""

    @property
    def title(self) -> str:
        """The table's name and whatever stands above its headings."""
        return " ".join([self.table.name, *(cell for row in self.above for cell in row.cells)])[:300]

    @cached_property
    def filled(self) -> Counter[int]:
        """How many rows have something in each column."""
        return Counter(index for row in self.rows for index, cell in enumerate(row.cells) if cell)

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in (*self.above, *self.rows, *filter(None, [self.header])))

    def heading(self, index: int | None) -> str:
        return self.header.cell(index) if self.header and index is not None else ""

    def sample(self, index: int) -> list[tuple[str, ...]]:
        """Return the lines of the first cells of a column that hold anything."""
        cells = (
            row.lines(index) for row in self.rows[:SAMPLE_ROWS] if row.cell(index) != self.heading(index)
        )
        return [tuple(map(without_footnotes, lines)) for lines in cells if lines]

    def mostly(self, index: int, test: Callable[[tuple[str, ...]], object]) -> bool:
        """Return whether more than half of a column's first cells pass the test."""
        sample = self.sample(index)
        return 2 * sum(bool(test(lines)) for lines in sample) > len(sample)

    @property
    def uses(self) -> list[ColumnUse]:
        """How each column was understood."""
        meanings = {index: column.value for column, index in self.columns.items()}
        return [
            ColumnUse(
                column_key(index),
                self.heading(index)[:80],
                next(filter(None, (row.cell(index) for row in self.rows[:SAMPLE_ROWS])), "")[:80],
                meanings.get(index, IGNORE),
                self.filled[index],
            )
            for index in range(self.width)
        ]

    @property
    def sides(self) -> tuple[Column, Column]:
        """The columns that name a bout's two fighters. A career lacks the first."""
        if Column.OPPONENT in self.columns or self.names_are_stacked:
            return Column.FIGHTER, Column.OPPONENT
        if {Column.RED, Column.BLUE} <= self.columns.keys() or Column.BOUT in self.columns:
            return Column.RED, Column.BLUE
        return Column.WINNER, Column.LOSER

    @property
    def is_career(self) -> bool:
        """Whether the rows name only the opponents, and so are one fighter's career."""
        return self.sides[0] not in self.columns and Column.BOUT not in self.columns

    @cached_property
    def date_column(self) -> int | None:
        """The column that holds the date, which a record site puts under the event or the place."""
        if Column.DATE in self.columns or Column.YEAR in self.columns:
            return self.columns.get(Column.DATE)
        shared = (
            self.columns[column] for column in (Column.EVENT, Column.LOCATION) if column in self.columns
        )
        return next((index for index in shared if self.mostly(index, lambda cell: split_date(cell)[0])), None)

    @property
    def missing(self) -> list[Column]:
        """The facts that a bout needs and that no column gives."""
        has, both = self.columns.keys(), self.columns.get(Column.BOUT)
        gives = {
            Column.DATE: self.date_column is not None or Column.YEAR in has,
            Column.OPPONENT: self.sides[1] in has or both is not None,
            Column.RESULT: Column.WINNER in has
            or (Column.RESULT in has and self.sides[1] not in has & {Column.LOSER})
            or self.results
            or (both is not None and self.mostly(both, _has_a_verb)),
        }
        return [name for name, is_given in gives.items() if not is_given]


def column_key(index: int) -> str:
    """Return the key of the answer that says what a column holds."""
    return f"column:{index + 1}"


def choose_table(tables: list[Table], findings: Findings) -> Table | None:
    """Return the table that looks like fight records. Where several do, the user must say which."""
    likely = {str(number): table for number, table in enumerate(tables, 1) if _holds_bouts(table)}
    choices = likely or {str(number): table for number, table in enumerate(tables[:100], 1)}
    if len(choices) == 1:
        return next(iter(choices.values()))
    labels = {key: _label_of(table, key) for key, table in choices.items()}
    return choices.get(
        findings.ask("table", gettext("The file has several tables. Which one is to be read?"), labels)
    )


def _label_of(table: Table, number: str) -> str:
    name = table.name or gettext("Table %(number)s") % {"number": number}
    words = ngettext("%(table)s (%(count)s row)", "%(table)s (%(count)s rows)", len(table.rows))
    return words % {"table": name, "count": f"{len(table.rows):,}"}


def _holds_bouts(table: Table) -> bool:
    header = find_header(table, HEADINGS, at_least=3)
    named = header.columns.keys() if header else set()
    if named & {Column.DATE, Column.YEAR} and named & {Column.OPPONENT, Column.LOSER, Column.BLUE}:
        return True
    needs = (
        {Column.DATE, Column.EVENT},
        {Column.RESULT, Column.WINNER},
        {Column.OPPONENT, Column.FIGHTER, Column.BOUT},
    )
    return all(named & columns for columns in needs)


def lay_out(table: Table, findings: Findings) -> Layout:
    """Return the table with a meaning for each column: the user's answer, or else its heading's."""
    at = _header_index(table)
    if at is None:
        layout = Layout(table, None, [], table.rows)
    else:
        layout = Layout(table, table.rows[at], table.rows[:at], table.rows[at + 1 :])
    answered = _take_answers(layout, findings)
    headed: dict[Column | IdOf, list[tuple[int, int]]] = {}
    for index in range(layout.width):
        if found := HEADINGS.look_up(layout.heading(index)):
            headed.setdefault(found[0], []).append((found[1], index))
    free = {meaning: [pair for pair in its if pair[1] not in answered] for meaning, its in headed.items()}
    for meaning, ranked in free.items():
        if isinstance(meaning, Column):
            _take_best(layout, meaning, ranked, findings)
    _find_the_sides(layout, answered, findings)
    for meaning, ranked in free.items():
        if isinstance(meaning, IdOf):
            names = {index for _, index in headed.get(meaning.side, ())}
            _take_best(layout, _id_column(layout, meaning.side, names), ranked, findings)
    _find_the_results(layout, [index for _, index in free.get(Column.RESULT, ())], answered)
    return layout


def _header_index(table: Table) -> int | None:
    """Return the place of the row that names most columns, or else of the row above the first date."""
    found = find_header(table, HEADINGS, at_least=2)
    if found and (len(found.columns) > 2 or not _has_a_date(table.rows[found.index])):
        return found.index
    first = next((at for at, row in enumerate(table.rows[:SPARE_ROWS]) if len(row.cells) > 2), None)
    if first is None or any(letter.isdecimal() for cell in table.rows[first].cells for letter in cell[:1]):
        return None
    is_over_bouts = any(map(_has_a_date, table.rows[first + 1 : first + 2]))
    return first if is_over_bouts and not _has_a_date(table.rows[first]) else None


def _has_a_date(row: Row) -> bool:
    return any(map(is_a_date, row.cells))


def _has_a_verb(lines: tuple[str, ...]) -> bool:
    parts = split_bout(lines)
    return bool(parts and words.is_a_verb(parts[1]))


def _take_answers(layout: Layout, findings: Findings) -> set[int]:
    """Give columns the meanings that the user gave them, and return those columns."""
    answered = set()
    for index in range(layout.width):
        if answer := findings.answers.get(column_key(index)):
            answered.add(index)
            if answer in Column.values:
                _take(layout, Column(answer), index, findings)
            elif answer != IGNORE:
                choices = ", ".join(Column.values)
                findings.refuse(
                    None,
                    gettext("Column %(number)s must be one of %(choices)s or %(ignore)s.")
                    % {"number": index + 1, "choices": choices, "ignore": IGNORE},
                )
    return answered


def _take(layout: Layout, column: Column, index: int, findings: Findings) -> None:
    first = layout.columns.setdefault(column, index)
    if first != index:
        findings.refuse(
            layout.header.line if layout.header else None,
            gettext("Columns %(first)s and %(number)s are both %(meaning)s. Choose one.")
            % {"first": first + 1, "number": index + 1, "meaning": quoted(str(column.label))},
        )


def _take_best(
    layout: Layout, column: Column | None, ranked: list[tuple[int, int]], findings: Findings
) -> None:
    """Give a meaning that is still free to the column with its best heading, of those that hold it."""
    if column is None or column in layout.columns:
        return
    ranked = [(rank, index) for rank, index in ranked if _cells_fit(layout, column, index)]
    if column is Column.RESULT:
        ranked = [pair for pair in ranked if layout.mostly(pair[1], _is_a_result)] or ranked
    for rank, index in ranked:
        if rank == min(ranked)[0]:
            _take(layout, column, index, findings)


def _cells_fit(layout: Layout, column: Column, index: int) -> bool:
    """Return whether a column's cells bear out the meaning that its heading suggests."""
    if column is Column.BOUT:
        return not layout.rows or layout.mostly(index, split_bout)
    if column not in _CELL_CHECKS or normalised(layout.heading(index)) in ("discipline", "sport"):
        return True
    return any(_CELL_CHECKS[column](" ".join(lines)) for lines in layout.sample(index))


def _is_a_result(lines: tuple[str, ...]) -> bool:
    return words.result_of(" ".join(lines)) is not None


def holds_methods(layout: Layout, index: int) -> bool:
    """Return whether most of a column's cells say how a bout ended, and not who won it."""
    return layout.mostly(index, lambda lines: not _is_a_result(lines) and words.method_of(" ".join(lines)))


def _find_the_sides(layout: Layout, answered: set[int], findings: Findings) -> None:
    """Settle which columns name the two fighters, and leave out other columns of fighters."""
    columns = layout.columns
    pairs = ({Column.OPPONENT}, {Column.RED, Column.BLUE}, {Column.WINNER, Column.LOSER})
    if any(pair <= columns.keys() for pair in pairs):
        columns.pop(Column.BOUT, None)
    if Column.FIGHTER in columns and columns.keys().isdisjoint({*SIDES, Column.BOUT} - {Column.FIGHTER}):
        _read_lone_fighter_column(layout, columns[Column.FIGHTER] in answered, findings)
    elif Column.BOUT in columns:
        layout.names_are_stacked = _stacks_one_career(layout, columns[Column.BOUT])
    if layout.sides[1] in columns or Column.BOUT in columns:
        used = {Column.WINNER} if Column.BOUT in columns else {Column.WINNER, *layout.sides}
        for side in set(SIDES) - used:
            columns.pop(side, None)


def _stacks_one_career(layout: Layout, index: int) -> bool:
    """Return whether each cell has two names, one under the other, and the upper one never changes."""
    bouts = [parts for lines in layout.sample(index) if (parts := split_bout(lines))]
    is_stacked = all(not between for _, between, _ in bouts) and layout.mostly(index, split_bout)
    return is_stacked and len({first for first, _, _ in bouts}) == 1


def _read_lone_fighter_column(layout: Layout, is_answered: bool, findings: Findings) -> None:
    """Settle what a Fighter column holds when no other column has names.

    Record sites put the opponent, or both names, under that heading.
    """
    columns, index = layout.columns, layout.columns[Column.FIGHTER]
    if is_answered:
        return
    if includes_the_referee(layout.heading(columns.get(Column.METHOD))):
        columns[Column.OPPONENT] = columns.pop(Column.FIGHTER)
    elif layout.mostly(index, split_bout):
        columns[Column.BOUT] = columns.pop(Column.FIGHTER)
        layout.names_are_stacked = _stacks_one_career(layout, index)
    elif Column.RESULT in columns:
        question = gettext("No column is headed Opponent. Whom does column %(number)d, %(heading)s, name?")
        findings.ask(
            column_key(index),
            question % {"number": index + 1, "heading": quoted(layout.heading(index))},
            {
                Column.OPPONENT.value: gettext("The opponents in one fighter's career"),
                Column.FIGHTER.value: gettext("The fighters whose results these are"),
            },
            layout.header.line if layout.header else None,
        )


def _id_column(layout: Layout, side: Column, names: set[int]) -> Column | None:
    """Return what the ids of a side are, given the columns whose headings name that side."""
    side = next((column for column in SIDES if layout.columns.get(column) in names), side)
    if side in layout.sides:
        return Column.FIGHTER_ID if side is layout.sides[0] else Column.OPPONENT_ID
    return Column.WINNER if side is Column.WINNER else None


def _find_the_results(layout: Layout, headed_as_results: list[int], answered: set[int]) -> None:
    """Settle which columns give the results and the methods.

    A column headed Result may hold methods, with the results in another column or in the running record.
    """
    columns = layout.columns
    methods = [index for index in headed_as_results if holds_methods(layout, index)]
    lacks_results = Column.WINNER not in columns and columns.get(Column.RESULT) in (None, *methods)
    if lacks_results and layout.is_career and Column.RECORD in columns:
        layout.results = results_by_record(
            {row.line: row.cell(columns[Column.RECORD]) for row in layout.rows}
        )
    if layout.results:
        columns.pop(Column.RESULT, None)
    # Boxing sites head the result and the method beside it as one.
    beside = columns.get(Column.RESULT, layout.width) + 1
    if (
        layout.header
        and not layout.heading(beside)
        and beside not in answered
        and holds_methods(layout, beside)
    ):
        methods.append(beside)
    for index in methods:
        if index not in columns.values():
            columns.setdefault(Column.METHOD, index)
