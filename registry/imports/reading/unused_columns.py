"""Warns and asks about the columns that an import does not use."""

import re
from itertools import groupby

from django.utils.translation import gettext, ngettext

from registry.imports.findings import Findings, quoted
from registry.imports.reading import columns, words
from registry.imports.reading.columns import IGNORE, Column
from registry.imports.reading.layout import SAMPLE_ROWS, Layout, column_key, holds_methods
from registry.imports.reading.shared_cells import name_of

_MOST_WARNINGS = 8
_ID = re.compile(r"\S*[1-9]\S*")
_LONG_ID = re.compile(r"[A-Za-z-]*\d{5,}|[0-9a-f]{8,}")


def report_unused_columns(layout: Layout, findings: Findings) -> None:
    """Warn of the columns that may matter, and stop a career whose rows may be several fighters'."""
    unknown = []
    for index in sorted(layout.filled.keys() - layout.columns.values()):
        heading = layout.heading(index)
        if findings.answers.get(column_key(index)) or columns.is_unneeded(heading):
            continue
        if layout.is_career and (meaning := _tells_fighters_apart(layout, index)):
            _ask_whose_bouts(layout, index, meaning, findings)
        elif columns.names_an_id(heading):
            message = ngettext(
                "Column %(number)d, %(heading)s, is not used, and has %(count)s id. "
                "If it is a fighter's, say so, since ids tell namesakes apart.",
                "Column %(number)d, %(heading)s, is not used, and has %(count)s ids. "
                "If they are fighters', say so, since ids tell namesakes apart.",
                layout.filled[index],
            )
            findings.warn(None, message % _facts(layout, index))
        else:
            unknown.append(index)
            _offer_as_method(layout, index, findings)
    for index in unknown[:_MOST_WARNINGS]:
        message = ngettext(
            "Column %(number)d, %(heading)s, is not used. It has %(count)s value, %(example)s.",
            "Column %(number)d, %(heading)s, is not used. It has %(count)s values, such as %(example)s.",
            layout.filled[index],
        )
        findings.warn(None, message % _facts(layout, index))
    if more := len(unknown[_MOST_WARNINGS:]):
        message = ngettext("%(count)d more column is not used.", "%(count)d more columns are not used.", more)
        findings.warn(None, message % {"count": more})


def _offer_as_method(layout: Layout, index: int, findings: Findings) -> None:
    if Column.METHOD not in layout.columns and holds_methods(layout, index):
        question = gettext("Does column %(number)d, %(heading)s, say how each bout ended?")
        choices = {Column.METHOD.value: gettext("Yes, it is the method"), IGNORE: gettext("No, leave it out")}
        findings.ask(column_key(index), question % _facts(layout, index), choices, required=False)


def _facts(layout: Layout, index: int) -> dict[str, object]:
    return {
        "number": index + 1,
        "heading": quoted(layout.heading(index)) if layout.heading(index) else gettext("with no heading"),
        "count": f"{layout.filled[index]:,}",
        "example": quoted(next(filter(None, (row.cell(index) for row in layout.rows)))),
    }


def _tells_fighters_apart(layout: Layout, index: int) -> Column | None:
    """Return the meaning that a column would have if its varying names or ids are the rows' own fighters'."""
    heading = layout.heading(index)
    known = columns.HEADINGS.look_up(heading)
    is_something_else = known and isinstance(known[0], Column) and known[0] not in columns.SIDES
    if is_something_else or columns.mentions_something_unneeded(heading):
        return None
    opponent = layout.columns[layout.sides[1]]
    rows = [row for row in layout.rows if row.cell(opponent) not in ("", layout.heading(opponent))]
    values = [row.cell(index) for row in rows if not words.is_blank(row.cell(index))]
    distinct = list(dict.fromkeys(values))
    # A name may be written only on the first of its rows.
    if len(distinct) < 2 or (2 * len(values) <= len(rows) and not rows[0].cell(index)):
        return None
    if _are_names(distinct[:SAMPLE_ROWS], {row.cell(opponent) for row in rows}):
        return Column.FIGHTER
    # A bout's own id is on one row, while a fighter's comes again.
    if len(distinct) == len(values) or Column.FIGHTER_ID in layout.columns:
        return None
    if columns.names_an_id(heading):
        return Column.FIGHTER_ID
    # Single words and small numbers also describe bouts, so they need another sign: a fighter's rows are
    # together, or the column comes before the opponent's, as the rows' own fighter does.
    is_likely = index < opponent or sum(1 for _ in groupby(values)) == len(distinct)
    if is_likely and _are_names(distinct[:SAMPLE_ROWS], set()):
        return Column.FIGHTER
    return Column.FIGHTER_ID if all(map((_ID if is_likely else _LONG_ID).fullmatch, distinct)) else None


def _are_names(values: list[str], opponents: set[str]) -> bool:
    """Return whether the values could be people's names, written as the opponents' are."""
    fewest_words = 2 if 2 * sum(" " in name for name in opponents) > len(opponents) else 1
    has_commas = any("," in name for name in opponents)

    def could_be_a_name(text: str) -> bool:
        name = name_of(text)
        if "," in name and not has_commas:
            return False
        has_the_shape = fewest_words <= len(name.split()) <= 6 and not any(map(str.isdecimal, name))
        return text in opponents or (
            has_the_shape and not words.method_of(name) and not words.result_of(name)
        )

    return 2 * sum(map(could_be_a_name, values)) >= len(values)


def _ask_whose_bouts(layout: Layout, index: int, meaning: Column, findings: Findings) -> None:
    question = gettext(
        "Column %(number)d, %(heading)s, changes from row to row, so these may be several fighters' bouts. "
        "What is %(example)s?"
    )
    label = (
        gettext("The fighter whose bout it is")
        if meaning is Column.FIGHTER
        else gettext("The id of the fighter whose bout it is")
    )
    findings.ask(
        column_key(index),
        question % _facts(layout, index),
        {meaning.value: label, IGNORE: gettext("Something else: this is one fighter's career")},
        layout.header.line if layout.header else None,
    )
