import shlex
from argparse import ArgumentTypeError
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.template.defaultfilters import pluralize
from django.utils import timezone
from tqdm import tqdm

from accounts.lookup import user_named
from common import commands
from common.errors import Refused
from common.tables.table import clean
from games.trading.words import Discipline, Tier
from registry.dates import DayOrder
from registry.imports.dating import DAY_ORDER
from registry.imports.findings import Options
from registry.imports.reading import LIMITS, read_records
from registry.imports.reports import ImportReport, RemarkData, refusal_report
from registry.imports.running import Import, Watcher
from registry.models.profiles import record_text
from registry.words import BoutClass

LINES_SHOWN = 20


class Command(commands.Command):
    help = "Import one fighter's career, or a table of results, from CSV, TSV, XLSX, JSON or a web page."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="The file, or - for standard input.")
        add("--fighter", metavar="NAME", default="", help="Whose career it is: a name, or a profile's id.")
        add(
            "--discipline", choices=[d.value for d in Discipline], help="For rows that do not give their own."
        )
        add("--class", dest="bout_class", choices=BoutClass.values, help="Likewise. The default is pro.")
        order = parser.add_mutually_exclusive_group()
        for flag, meaning in (("--day-first", DayOrder.DAY_FIRST), ("--month-first", DayOrder.MONTH_FIRST)):
            about = "How to read the dates that could be either."
            order.add_argument(flag, dest="day_order", action="store_const", const=meaning.value, help=about)
        add("--verify-as", metavar="USERNAME", help="The reviewer who vouches for the bouts.")
        add("--dry-run", action="store_true", help="Report, and write nothing.")
        add("--encoding", default="", help="Of a text file, such as windows-1250, if it is misread.")
        add(
            "--answer",
            metavar="KEY=VALUE",
            type=_answer,
            action="append",
            help="Settle a question from the report, or name a column as in column:2=opponent.",
        )

    def report(self, **given: Any) -> commands.Report:
        answers = dict(given["answer"] or ()) | (
            {DAY_ORDER: given["day_order"]} if given["day_order"] else {}
        )
        options = Options(
            given["fighter"], given["discipline"] or "", given["bout_class"] or "", given["encoding"], answers
        )
        verifier = user_named(given["verify_as"]) if given["verify_as"] is not None else None
        reading = read_records(
            commands.read_input(given["file"], LIMITS.bytes), options, timezone.localdate()
        )
        job = Import(reading, options, clean(Path(given["file"]).name), verifier, verifier)
        if given["dry_run"]:
            report = job.preview(dry_run=True)
        else:
            with tqdm(total=100, desc="Importing", disable=None, leave=False, delay=1) as bar:
                report = job.run(_Bar(bar))
        if report["errors"]:
            self.stderr.write("\n".join([*_remarks("Error", report["errors"]), *_questions(report)]))
        text = "Nothing was imported." if report["errors"] else "\n".join(_lines(report, given["dry_run"]))
        return commands.Report(text, report, ok=not report["errors"])

    def refusal_data(self, error: Refused) -> Mapping[str, Any]:
        return refusal_report(error.detail)


class _Bar(Watcher):
    def __init__(self, bar: "tqdm[Any]") -> None:
        self._bar = bar

    def progress(self, share: float) -> None:
        self._bar.update(round(100 * share) - self._bar.n)


def _answer(text: str) -> tuple[str, str]:
    key, equals, value = text.rpartition("=")
    if not (key and equals and value):
        raise ArgumentTypeError("must be KEY=VALUE")
    return key, value


def _lines(report: ImportReport, dry_run: bool) -> Iterator[str]:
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
    titles = [RemarkData(line=t["line"], reason=f"{t['name']}, for {t['fighter']}") for t in report["titles"]]
    yield from _remarks("Title proposed", titles)
    yield from _remarks("Skipped", report["skipped"])
    yield from _remarks("Warning", report["warnings"])
    yield from _questions(report)


def _remarks(kind: str, remarks: list[RemarkData]) -> Iterator[str]:
    for remark in remarks[:LINES_SHOWN]:
        yield (
            f"{kind}, line {remark['line']}: {remark['reason']}"
            if remark["line"]
            else f"{kind}: {remark['reason']}"
        )
    yield from _rest(len(remarks))


def _questions(report: ImportReport) -> Iterator[str]:
    for question in [question for question in report["questions"] if not question["answer"]][:LINES_SHOWN]:
        yield question["text"]
        for value, label in question["choices"].items():
            yield f"  {_option(question['key'], value)}  ({label})"


def _option(key: str, value: str) -> str:
    if key == DAY_ORDER:
        return f"--{value.replace('_', '-')}"
    return f"--discipline {value}" if key == "discipline" else f"--answer {shlex.quote(f'{key}={value}')}"


def _rest(count: int) -> Iterator[str]:
    if count > LINES_SHOWN:
        yield f"  … and {count - LINES_SHOWN:,} more, which --json lists."
