"""Imports a file of fight records from the command line."""

from argparse import ArgumentTypeError
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from django.utils import timezone
from tqdm import tqdm

from accounts.services.lookup import user_named
from common import commands
from common.errors import Refused
from common.names import tidy_name
from games.trading.enums import Discipline
from registry.careers.dates import DayOrder
from registry.enums import BoutClass
from registry.imports.findings import Options
from registry.imports.pipeline import ImportListener, ImportPipeline
from registry.imports.planning.plan import Plan
from registry.imports.reading.dates import DAY_ORDER
from registry.imports.reading.records_file import LIMITS, read_records
from registry.imports.reporting import report_text
from registry.imports.reporting.report import ImportReport, refusal_report
from registry.imports.reporting.row_list import RowData, rows_of
from tabular.table import clean

_STOPPED_EARLY = "Stopped. Nothing was imported."
_STOPPED_LATE = (
    "Stopped after the bouts were imported. Run it again to finish verifying them and their cards."
)


class Command(commands.Command):
    help = "Import one fighter's career, or a table of results, from CSV, TSV, XLSX, JSON or a web page."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="The file, or - for standard input.")
        add("--fighter", metavar="NAME", default="", help="Whose career it is: a name, or a profile's id.")
        add(
            "--discipline",
            choices=[d.value for d in Discipline],
            help="The discipline of rows that do not give their own.",
        )
        add(
            "--class",
            dest="bout_class",
            choices=BoutClass.values,
            help="The class of rows that do not give their own. The default is pro.",
        )
        order = parser.add_mutually_exclusive_group()
        for flag, meaning in (("--day-first", DayOrder.DAY_FIRST), ("--month-first", DayOrder.MONTH_FIRST)):
            about = "How to read the dates that could be either."
            order.add_argument(flag, dest="day_order", action="store_const", const=meaning.value, help=about)
        add("--verify-as", metavar="USERNAME", help="The reviewer who vouches for the bouts.")
        add("--dry-run", action="store_true", help="Report, and write nothing.")
        add("--rows", action="store_true", help="List every row, with how it was read and what became of it.")
        add(
            "--encoding",
            default="",
            help="The encoding of a text file that is misread, such as windows-1250.",
        )
        add(
            "--answer",
            metavar="KEY=VALUE",
            type=_answer,
            action="append",
            help="Settle a question, or say what a column or a word means: column:2=opponent, result:d=loss.",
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
        job = ImportPipeline(reading, options, tidy_name(clean(Path(given["file"]).name)), verifier, verifier)
        with tqdm(total=100, desc="Importing", disable=given["dry_run"] or None, leave=False, delay=1) as bar:
            listener = _ProgressBar(bar, lists_rows=given["rows"])
            try:
                report = job.preview(listener, dry_run=True) if given["dry_run"] else job.run(listener)
            except KeyboardInterrupt:
                self.stderr.write(_STOPPED_LATE if listener.is_published else _STOPPED_EARLY)
                raise
        if report["errors"]:
            self.stderr.write("\n".join(report_text.refusal(report)))
        summary = (
            ["Nothing was imported."] if report["errors"] else report_text.summary(report, given["dry_run"])
        )
        text = "\n".join([*map(report_text.row, listener.rows), *summary])
        data = {**report, "rows": listener.rows} if given["rows"] else report
        return commands.Report(text, data, ok=not report["errors"])

    def refusal_data(self, error: Refused) -> Mapping[str, Any]:
        return refusal_report(error.detail)


class _ProgressBar(ImportListener):
    """Moves the progress bar, and keeps the rows if they are to be listed."""

    def __init__(self, bar: "tqdm[Any]", *, lists_rows: bool) -> None:
        self._bar, self._lists_rows = bar, lists_rows
        self.rows: list[RowData] = []
        self.is_published = False

    def planned(self, plan: Plan) -> None:
        if self._lists_rows:
            self.rows = list(rows_of(plan))

    def published(self, report: ImportReport) -> None:
        transaction.on_commit(partial(setattr, self, "is_published", True))

    def progress(self, share: float) -> None:
        self._bar.update(round(100 * share) - self._bar.n)


def _answer(text: str) -> tuple[str, str]:
    key, equals, value = text.rpartition("=")
    if not (key and equals and value):
        raise ArgumentTypeError("must be KEY=VALUE")
    return key, value
