"""Finds the command that was asked for, and keeps a mistyped home from becoming a new site."""

import gc
import sys

from django.conf import settings
from django.core.management import BaseCommand, ManagementUtility

from common.commands import require_database_file

WRONG_CALL = 2

_MAKE_A_SITE = {"makemigrations", "migrate", "runserver", "serve"}
# Ringside's own commands check for themselves, so as to answer in JSON.
_DJANGOS_THAT_NEED_A_SITE = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dbshell",
    "dumpdata",
    "flush",
    "inspectdb",
    "loaddata",
    "showmigrations",
}


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        try:
            command = super().fetch_command(subcommand)
        except SystemExit:
            sys.exit(WRONG_CALL)
        _collect_only_new_objects()
        is_to_run = self.argv[1:2] == [subcommand] and not {"-h", "--help"} & set(self.argv)
        if is_to_run and subcommand in _MAKE_A_SITE:
            settings.HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif is_to_run and subcommand in _DJANGOS_THAT_NEED_A_SITE:
            require_database_file()
        return command


def _collect_only_new_objects() -> None:
    """Turn the garbage collector on, but keep it off the loaded site, which it would take apart at exit."""
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
