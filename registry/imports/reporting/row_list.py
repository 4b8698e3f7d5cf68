"""Lists what became of each row of a file. Every row has one status, so the counts add up to the file."""

from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from django.conf import settings
from django.db.models import TextChoices
from django.utils.translation import gettext, gettext_lazy, override

from registry.enums import BoutKind, FightResult, Method
from registry.imports.planning.plan import Plan
from registry.imports.reading.bouts import BoutRow


class RowStatus(TextChoices):
    NEW = "new", gettext_lazy("New")
    DUPLICATE = "duplicate", gettext_lazy("Already on record")
    JOINED = "joined", gettext_lazy("Joined to another row")
    SKIPPED = "skipped", gettext_lazy("Skipped")
    UNREAD = "unread", gettext_lazy("Not read")
    NOTE = "note", gettext_lazy("Note on the bout above")
    HEADING = "heading", gettext_lazy("Title or headings")


class BoutData(TypedDict):
    line: int
    date: str
    fighter: str
    opponent: str
    result: str
    method: str
    method_group: str
    event: str


class RowData(BoutData):
    round: int | None
    time: str
    status: str
    remarks: list[str]
    text: str


_NO_BOUT = BoutData(line=0, date="", fighter="", opponent="", result="", method="", method_group="", event="")


def bout_data(bout: BoutRow, fighter: str) -> BoutData:
    """Return a bout as a report holds it. The API gives these values, so they are always in English."""
    outcome = FightResult(bout.result) if bout.kind == BoutKind.CONTEST else BoutKind(bout.kind)
    with override(settings.LANGUAGE_CODE):
        return BoutData(
            line=bout.line,
            date=str(bout.date),
            fighter=fighter,
            opponent=bout.opponent.name,
            result=str(outcome.label),
            method=bout.method_text or (str(Method(bout.method).label) if bout.method else ""),
            method_group=str(bout.method),
            event=bout.event,
        )


def count_rows(plan: Plan) -> dict[str, int]:
    """Return how many of the table's rows have each status."""
    counts = Counter(_statuses(plan).values())
    return {status.value: counts[status] for status in RowStatus}


def rows_of(plan: Plan) -> Iterator[RowData]:
    """Yield every row of the table in order: as a bout if it gave one, and otherwise as its text."""
    findings = plan.findings
    bouts = {bout.line: (bout, bout.fighter.name) for bout in plan.reading.bouts}
    bouts |= {
        identified.bout.line: (identified.bout, identified.fighter.name)
        for identified in plan.identified_bouts
    }
    remarks: dict[int | None, list[str]] = {}
    for line, kept in findings.joined.items():
        remarks[line] = [gettext("Line %(line)d has the same bout.") % {"line": kept}]
    for remark in (*findings.errors, *findings.skipped, *findings.warnings):
        remarks.setdefault(remark.line, []).append(remark.reason)
    for line, status in sorted(_statuses(plan).items()):
        bout, fighter = bouts.get(line, (None, ""))
        yield {
            **(bout_data(bout, fighter) if bout else _NO_BOUT),
            "line": line,
            "round": bout.round if bout else None,
            "time": bout.time if bout else "",
            "status": status.value,
            "remarks": remarks.get(line, []),
            "text": plan.reading.other_rows.get(line, ""),
        }


def _statuses(plan: Plan) -> dict[int, RowStatus]:
    reading, findings = plan.reading, plan.findings
    statuses = dict.fromkeys((*reading.other_rows, *(bout.line for bout in reading.bouts)), RowStatus.UNREAD)
    # A later status in this list takes the place of an earlier one.
    for status, lines in (
        (RowStatus.HEADING, reading.headings),
        (RowStatus.NOTE, reading.notes),
        (RowStatus.SKIPPED, [remark.line for remark in findings.skipped if remark.line in statuses]),
        (RowStatus.JOINED, findings.joined),
        (RowStatus.DUPLICATE, [identified.bout.line for identified in plan.identified_bouts]),
        (RowStatus.NEW, [addition.identified.bout.line for addition in plan.additions if addition.is_new]),
    ):
        statuses.update((line, status) for line in lines if line is not None)
    return statuses
