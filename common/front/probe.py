"""Finds out whether a request could get through to Django in this process."""

import os
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from starlette.responses import Response

from common.front import pool

PATH = "/.probe"
# `serve` tells its processes where they listen, as HOST:PORT.
ADDRESS_VARIABLE = "RINGSIDE_LISTENS_AT"
PATIENCE_SECONDS = 2

answer = Response(status_code=204)


def gets_through() -> bool | None:
    """Return whether a new connection is soon answered, and a thread of the pool soon free.

    Return None if the server is not listening, as when it starts or stops.
    """
    try:
        if address := os.environ.get(ADDRESS_VARIABLE):
            with closing(HTTPConnection(address, timeout=PATIENCE_SECONDS)) as connection:
                connection.request("GET", PATH, headers={"Connection": "close"})
                connection.getresponse().read()
        pool.executor.submit(lambda: None).result(PATIENCE_SECONDS)
    except (ConnectionRefusedError, RuntimeError):  # The pool raises the second once Python is exiting.
        return None
    except (OSError, HTTPException):  # A timeout is an OSError.
        return False
    return True
