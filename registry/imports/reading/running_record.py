"""Reads a career's running record, such as 14–1, which checks its results and can stand in for them."""

import re
from collections import Counter

from django.utils.translation import gettext as _

from games.text import fold
from registry.enums import BoutKind, FightResult
from registry.imports.findings import Findings
from registry.imports.reading import words
from registry.imports.reading.bouts import BoutRow

_STATED = re.compile(r"(\d{1,3})(?: ?\(\d+\))? ?- ?(\d{1,3})(?:(?: ?\(\d+\))? ?- ?(\d{1,3}))?(?![-\d])")
_STEPS = {(1, 0, 0): FightResult.WIN, (0, 1, 0): FightResult.LOSS, (0, 0, 1): FightResult.DRAW}


def results_by_record(texts: dict[int, str]) -> dict[int, FightResult]:
    """Return each line's result by how it changed the record, or nothing unless it grows a bout at a time."""
    records = [(line, record) for line, text in texts.items() if (record := _stated_record(text))]
    if records and sum(records[0][1]) > sum(records[-1][1]):
        records.reverse()
    # One that starts at 0–0 is the record before each bout.
    if not records or not any(records[0][1]):
        return {}
    results, before = {}, (0, 0, 0)
    for line, record in records:
        step = (record[0] - before[0], record[1] - before[1], record[2] - before[2])
        if step in _STEPS:
            results[line] = _STEPS[step]
        elif any(step) and any(before):
            return {}
        before = record
    return results


def check_stated_record(bouts: list[BoutRow], texts: dict[int, str], findings: Findings) -> None:
    """Warn if the bouts do not add up to the fullest record that the table states."""
    cells = [(_stated_record(text), bout.line) for bout in bouts if (text := texts[bout.line])]
    stated = [(record, line) for record, line in cells if record]
    # A spreadsheet turns 5-3 into a date, and what it leaves of the column then proves nothing.
    if not stated or any(record is None and not words.is_blank(texts[line]) for record, line in cells):
        return
    record, line = max(stated, key=lambda found: sum(found[0]))
    results = Counter(bout.result for bout in bouts if bout.kind == BoutKind.CONTEST)
    counted = (results[FightResult.WIN], results[FightResult.LOSS], results[FightResult.DRAW])
    if counted != record:
        says, rows = ("–".join(map(str, tally if tally[2] else tally[:2])) for tally in (record, counted))
        findings.warn(
            line,
            _("The stated record is %(stated)s, but the rows add up to %(counted)s.")
            % {"stated": says, "counted": rows},
        )


def _stated_record(text: str) -> tuple[int, int, int] | None:
    """Return the wins, losses and draws of a record such as `14–1`."""
    match = _STATED.match(fold(text[:40]))
    return (int(match[1]), int(match[2]), int(match[3] or 0)) if match else None
