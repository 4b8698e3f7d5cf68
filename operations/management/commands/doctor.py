"""The `doctor` command, which checks each part of a site and says what to do about it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import fill
from typing import Any

from django.core.management.base import CommandParser

from common import commands
from operations.doctor import address, database, files, fonts, mail, workers
from operations.doctor.findings import Finding, Status

_WIDTH = 100


class Command(commands.Command):
    help = "Check the database, broker, workers, disk, mail, fonts and public address, and say what to do."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="Send a test message there.")
        parser.add_argument(
            "--wait",
            type=commands.whole_number(1, 600),
            default=10,
            metavar="SECONDS",
            help="How long the workers, the sweep and the site each have to answer. 10 by default.",
        )

    def report(self, **options: Any) -> commands.Report:
        findings = list(_examine(options["wait"], options["mail_to"]))
        counts = Counter(finding.status for finding in findings)
        verdict = f"Problems: {counts[Status.PROBLEM]}. Warnings: {counts[Status.WARNING]}."
        return commands.Report(
            "\n".join([*_lines(findings), "", verdict]),
            {"ok": not counts[Status.PROBLEM], "findings": [asdict(finding) for finding in findings]},
            ok=not counts[Status.PROBLEM],
        )


def _examine(seconds: int, mail_to: str | None) -> Iterator[Finding]:
    yield (stored := database.check())
    yield from workers.check_broker_and_queues(seconds)
    yield from workers.check_cache()
    if stored.status is Status.OK:
        yield workers.check_clocks(seconds)
    yield from files.check()
    yield mail.check(mail_to)
    yield from fonts.check()
    yield from address.check(seconds)


def _lines(findings: list[Finding]) -> Iterator[str]:
    widest = max(len(finding.part) for finding in findings)
    for finding in findings:
        label = finding.status.upper() if finding.status is Status.PROBLEM else finding.status
        heading = f"{label:<9}{finding.part:<{widest}}  "
        margin = " " * len(heading)
        for first, text in ((heading, finding.detail), (f"{margin}To do: ", finding.advice)):
            if text:
                yield fill(
                    text,
                    _WIDTH,
                    initial_indent=first,
                    subsequent_indent=margin,
                    break_long_words=False,
                    break_on_hyphens=False,
                )
