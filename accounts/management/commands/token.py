"""The `token` command, which prints a new API token for an account."""

from typing import Any

from django.core.management.base import CommandParser

from accounts.services.lookup import user_named
from accounts.services.tokens import issue_token
from common import commands


class Command(commands.Command):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def report(self, **options: Any) -> commands.Report:
        token = issue_token(user_named(options["username"]))
        return commands.Report(token, {"token": token})
