"""`python -m tests.support.on_postgresql COMMAND…` runs it with DATABASE_URL naming a throwaway server."""

import os
import subprocess
import sys

from tests.support.migrated import fill_postgresql
from tests.support.services import PostgreSQL, find_program


def main(command):
    if not find_program(PostgreSQL.program):
        # The tests that need it will say that they were left out.
        print("PostgreSQL is not installed, so this runs on SQLite.", flush=True)
        return subprocess.call(command)
    with PostgreSQL(durable=False) as server:
        # Each test process makes a database of its own, which starts as a copy of this one.
        fill_postgresql(server.url_of("template1"))
        return subprocess.call(command, env=os.environ | {"DATABASE_URL": server.url})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
