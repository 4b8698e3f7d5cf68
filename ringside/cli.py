"""The `ringside` command: Django's own, with dependable exit statuses and no tracebacks."""

import gc
import json
import os
import sys

from common.errors import Refused

INTERRUPTED = 130


def main() -> None:
    # Loading the site makes many objects and no garbage. `Utility` turns the collector on once it is loaded.
    gc.disable()
    try:
        # Loading Django takes a moment, in which Ctrl+C must be caught too.
        from ringside.utility import Utility  # noqa: PLC0415

        Utility(sys.argv).execute()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Refused as refusal:
        sys.exit(refusal.detail)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if "--traceback" in sys.argv:
            raise
        if "--json" in sys.argv:
            print(json.dumps({"code": "error", "detail": str(error), "fields": {}}))
        sys.exit(f"ringside: {error} ({type(error).__name__}; add --traceback to see where)")
