"""The base of every `ringside` command: one report, as text or JSON, and one set of exit statuses."""

import json
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from common.errors import Refused


@dataclass(frozen=True)
class Report:
    """What a command prints, and whether it succeeded."""

    text: str
    data: Mapping[str, Any] = field(default_factory=dict)
    """What `--json` prints instead of the text."""
    ok: bool = True


class WrongCall(CommandError):
    """The arguments make no sense together."""

    def __init__(self, message: str) -> None:
        super().__init__(message, returncode=2)


class Command(BaseCommand):
    """The base class of a command that prints a report.

    A subclass adds its arguments and implements `report`, which may raise `Refused` or `WrongCall`.
    """

    needs_database = True
    offers_json = True
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if self.offers_json:
            parser.add_argument("--json", action="store_true", help="Print one JSON object.")
        return parser

    def report(self, **options: Any) -> Report:
        raise NotImplementedError

    def refusal_data(self, error: Refused) -> Mapping[str, Any]:
        """Return what `--json` prints for a refusal. Override this to keep the shape of a normal report."""
        return error.body()

    def handle(self, *args: Any, **options: Any) -> None:
        as_json = options.get("json")
        try:
            if self.needs_database:
                _require_migrated_database()
            report = self.report(**options)
        except Refused as error:
            self.stderr.write(error.detail)
            report = Report("", self.refusal_data(error), ok=False)
        if as_json:
            self.stdout.write(json.dumps(report.data))
        elif report.text:
            self.stdout.write(report.text)
        if not report.ok:
            sys.exit(1)


def missing_database_file() -> Path | None:
    """Return the site's SQLite file if it does not exist. Ask before connecting, which would create it."""
    file = Path(connection.settings_dict["NAME"])
    return file if connection.vendor == "sqlite" and not file.exists() else None


def require_database_file() -> None:
    if file := missing_database_file():
        raise Refused(
            f"There is no site in {file.parent}. Check RINGSIDE_HOME, or make one with `ringside migrate`.",
            code="no_database",
        )


def pending_migrations() -> int:
    """Count the migrations that the database has yet to have."""
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _require_migrated_database() -> None:
    require_database_file()
    try:
        behind = pending_migrations()
    except DatabaseError as error:
        raise Refused(f"The database cannot be opened: {error}", code="no_database") from error
    if behind:
        raise Refused("The database is not set up yet. Run `ringside migrate` first.", code="no_database")


def read_input(name: str, limit: int) -> bytes:
    """Return the bytes of a file named on the command line, or of standard input for `-`.

    At most one byte over `limit` is read, which is enough for the caller to refuse it.
    """
    try:
        if name == "-":
            return sys.stdin.buffer.read(limit + 1)
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refused(f"Cannot read {name}: {error.strerror}.", code="unreadable") from error


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number within these bounds."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low} to {high:,}")
        return int(text)

    return parse
