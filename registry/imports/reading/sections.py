"""Reads the rows that divide a table into sections, such as "Amateur record" or a fighter's name."""

from collections.abc import Container
from typing import NamedTuple

from django.utils.translation import gettext

from games.trading.enums import Discipline
from registry.enums import BoutClass
from registry.imports.findings import Findings, quoted
from registry.imports.reading import words
from registry.imports.reading.shared_cells import name_of
from registry.imports.reading.titles import mentions_a_title
from tabular import Row

_MOST_WORDS_IN_A_NAME = 4


class Section(NamedTuple):
    """The class and discipline of a section's bouts. Each is empty unless its heading gives it."""

    bout_class: str = ""
    discipline: str = ""


def lone_text(row: Row) -> str:
    """Return the text of a row that has only one cell filled, and nothing for any other row."""
    return "" if any(row.cells[:-1]) else row.cells[-1]


def section_headed_by(row: Row, findings: Findings) -> Section | None:
    """Return the section that the row begins, if it begins one, and report how it was understood."""
    text = lone_text(row)
    if not text or not words.heads_a_section(text):
        return None
    section = Section(words.class_of(text) or "", words.discipline_of(text) or "")
    labels = (
        section.bout_class and BoutClass(section.bout_class).label,
        section.discipline and Discipline(section.discipline).label,
    )
    message = gettext("%(text)s heads a section, so the bouts below it count as: %(what)s.")
    what = ", ".join(str(label) for label in labels if label)
    findings.warn(row.line, message % {"text": quoted(text), "what": what})
    return section


def ask_if_one_career(rows: list[Row], bout_lines: Container[int], findings: Findings) -> None:
    """Stop a career whose bouts stand under different names, until the user says that it is one."""
    first_lines: dict[str, int] = {}
    over_next_bout: tuple[str, int] | None = None
    for row in rows:
        if row.line in bout_lines and over_next_bout:
            first_lines.setdefault(*over_next_bout)
        elif _could_be_a_name(text := name_of(lone_text(row))):
            over_next_bout = text, row.line
    if len(first_lines) > 1:
        first, second, *_ = first_lines
        question = gettext(
            "Bouts stand under %(first)s and %(second)s, so these may be several fighters' careers. "
            "If they are, import each by itself. Is this one fighter's career?"
        )
        findings.ask(
            "one_career",
            question % {"first": quoted(first), "second": quoted(second)},
            {"yes": gettext("Yes, all the bouts are one fighter's")},
            first_lines[second],
        )


def _could_be_a_name(text: str) -> bool:
    parts = text.split()
    if not 0 < len(parts) <= _MOST_WORDS_IN_A_NAME or parts[-1][0].islower():
        return False
    is_about_bouts = words.class_of(text) or words.discipline_of(text) or mentions_a_title(text)
    return not (is_about_bouts or any(map(str.isdecimal, text)))
