"""Reads the rows that divide a table into sections, such as "Amateur record"."""

from typing import NamedTuple

from django.utils.translation import gettext

from games.trading.enums import Discipline
from registry.enums import BoutClass
from registry.imports.findings import Findings, quoted
from registry.imports.reading import words
from tabular import Row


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
