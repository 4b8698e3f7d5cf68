"""The `token` command, which prints a new API token for an account."""

from datetime import timedelta
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from accounts.scopes import Scope
from accounts.services.lookup import user_named
from accounts.services.tokens import MOST_DAYS, issue_token
from common import commands


class Command(commands.Command):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--scope",
            action="append",
            choices=Scope.values,
            help="Limit it to this scope. Repeat it for several. By default it has no limit.",
        )
        parser.add_argument(
            "--days",
            type=commands.whole_number(1, MOST_DAYS),
            metavar="N",
            help="Let it expire after N days.",
        )

    def report(self, **options: Any) -> commands.Report:
        expires_at = timezone.now() + timedelta(days=options["days"]) if options["days"] else None
        token = issue_token(user_named(options["username"]), scopes=options["scope"], expires_at=expires_at)
        return commands.Report(token, {"token": token})
