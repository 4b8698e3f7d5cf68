"""Words an import's report as the command prints it."""

import shlex
from collections.abc import Iterator

from django.template.defaultfilters import pluralize
from django.utils.translation import gettext, ngettext

from games.trading.enums import Tier
from registry.imports.reading.columns import IGNORE
from registry.imports.reading.dates import DAY_ORDER
from registry.imports.reporting.report import ColumnData, ImportReport, RemarkData, first_questions, grouped
from registry.imports.reporting.row_list import RowData, RowStatus
from registry.models.profiles import record_text

LINES_SHOWN = 20


def summary(report: ImportReport, dry_run: bool) -> Iterator[str]:
    """Yield the lines that tell of an import with no errors."""
    added, fighters = report["added"], report["fighters"]
    yield (
        f"{'Would add' if dry_run else 'Added'} {added:,} bout{pluralize(added)}. "
        f"Already on record: {report['duplicates']:,}. Skipped: {len(report['skipped']):,}."
        + ("" if dry_run else f" Verified: {report['verified']:,}.")
    )
    for fighter in fighters[:LINES_SHOWN]:
        record = record_text(fighter["wins"], fighter["losses"], fighter["draws"], fighter["no_contests"])
        tier = Tier(fighter["tier"]).label if fighter["tier"] else "no tier"
        yield f"  {fighter['name']}: {record}, {tier}"
    yield from _rest(len(fighters))
    yield from _reading(report)
    titles = [RemarkData(line=t["line"], reason=f"{t['name']}, for {t['fighter']}") for t in report["titles"]]
    yield from _remarks("Title proposed", titles)
    yield from _remarks("Skipped", report["skipped"])
    yield from _remarks("Warning", report["warnings"])
    yield from _questions(report)


def refusal(report: ImportReport) -> Iterator[str]:
    """Yield the lines that say why nothing was imported, and what can be answered."""
    yield from _remarks("Error", report["errors"])
    yield from _questions(report)
    if report["columns"] and not report["results"] and not report["sample"]:
        yield from _columns(report["columns"], gettext("Columns, which --answer column:2=opponent names:"))


def row(data: RowData) -> str:
    """Return one row of the file, with how it was read and what became of it."""
    method = data["method_group"] and f"{data['method']} = {data['method_group']}"
    facts = (data["date"], data["fighter"], data["result"], data["opponent"], method, data["event"])
    read = data["text"] or " | ".join(filter(None, facts))
    return "  ".join([f"{data['line']:>5}", f"{data['status']:<9}", read, *data["remarks"]])


def _reading(report: ImportReport) -> Iterator[str]:
    counts = (f"{RowStatus(status).label}: {count:,}." for status, count in report["counts"].items() if count)
    message = ngettext(
        "Read %(count)s row as %(format)s.", "Read %(count)s rows as %(format)s.", report["row_count"]
    )
    yield " ".join([message % {"count": f"{report['row_count']:,}", "format": report["format"]}, *counts])
    for heading, wordings in (
        (gettext("Results:"), report["results"]),
        (gettext("Methods:"), report["methods"]),
    ):
        if wordings:
            yield heading
        for found in wordings[:LINES_SHOWN]:
            yield f"  {found['text']} = {found['meaning'] or '?'} ({found['count']:,})"
        yield from _rest(len(wordings))
    if unused := [column for column in report["columns"] if column["meaning"] == IGNORE and column["filled"]]:
        yield from _columns(unused, gettext("Columns not used, which --answer column:2=opponent names:"))


def _columns(columns: list[ColumnData], heading: str) -> Iterator[str]:
    yield heading
    for column in columns[:LINES_SHOWN]:
        about = column["heading"] or column["example"]
        yield f"  {column['key']}={column['meaning']}  {about} ({column['filled']:,})"
    yield from _rest(len(columns))


def _remarks(kind: str, remarks: list[RemarkData]) -> Iterator[str]:
    groups = grouped(remarks)
    for lines, reason in groups[:LINES_SHOWN]:
        yield f"{kind}, {lines[0].lower()}{lines[1:]}: {reason}" if lines else f"{kind}: {reason}"
    yield from _rest(len(groups))


def _questions(report: ImportReport) -> Iterator[str]:
    unanswered = [question for question in report["questions"] if not question["answer"]]
    for question in first_questions(unanswered, LINES_SHOWN):
        yield question["text"]
        for value, label in question["choices"].items():
            yield f"  {_option(question['key'], value)}  ({label})"


def _option(key: str, value: str) -> str:
    """Return the command-line option that gives this answer."""
    if key == DAY_ORDER:
        return f"--{value.replace('_', '-')}"
    return f"--discipline {value}" if key == "discipline" else f"--answer {shlex.quote(f'{key}={value}')}"


def _rest(count: int) -> Iterator[str]:
    """Yield a line that counts the items not shown, if there are any."""
    if count > LINES_SHOWN:
        yield f"  … and {count - LINES_SHOWN:,} more, which --json lists."
