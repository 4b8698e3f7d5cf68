"""The `ringside` command: Django's own, with dependable exit statuses and no tracebacks."""

import gc
import json
import os
import sys

from django.conf import settings
from django.core.management import BaseCommand, ManagementUtility

WRONG_CALL = 2
INTERRUPTED = 130


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        try:
            command = super().fetch_command(subcommand)
        except SystemExit:
            sys.exit(WRONG_CALL)
        if getattr(command, "needs_database", True):
            settings.HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
        return command


def main() -> None:
    # Loading the site makes many objects and little garbage, so frequent collections only slow the start.
    gc.set_threshold(20_000)
    try:
        Utility(sys.argv).execute()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if "--traceback" in sys.argv:
            raise
        if "--json" in sys.argv:
            print(json.dumps({"code": "error", "detail": str(error), "fields": {}}))
        sys.exit(f"ringside: {error} ({type(error).__name__}; add --traceback to see where)")
