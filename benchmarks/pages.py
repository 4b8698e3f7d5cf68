"""Times the public pages of a big site, over HTTP."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psycopg

from benchmarks.figures import CannotMeasure, Figure, percentile
from benchmarks.sites import call_in_site, embedded_site, production_site, run_command
from tests.support.site import ROOT, Site

MOST_MILLISECONDS = 100
VISITS = 100
KEPT = ROOT / "var" / "big-site"
WARMING_VISITS = 6

Visit = Callable[[Site, int | None], Iterator[Figure]]
"""Times requests to a running site, against a target in milliseconds if it is given one."""


def on_postgresql(visit: Visit) -> Iterator[Figure]:
    with production_site() as site:
        run_command(site, "migrate")
        _copy(big_site(), site.database_url)
        site.start()
        yield from visit(site, MOST_MILLISECONDS)


def on_sqlite(visit: Visit) -> Iterator[Figure]:
    with embedded_site() as site:
        (site.folder / "var").mkdir()
        shutil.copy(big_site(), site.folder / "var" / "db.sqlite3")
        site.start()
        yield from visit(site, None)


def big_site() -> Path:
    """Return the big site's SQLite file, which takes minutes to fill, and so is kept for the next run."""
    with embedded_site() as site:
        site.environment["RINGSIDE_HOME"] = str(KEPT)
        if is_new := not (KEPT / "filled").exists():
            print(f"  Filling the big site in {KEPT}. This takes a few minutes, once.", flush=True)
            shutil.rmtree(KEPT, ignore_errors=True)
        run_command(site, "migrate")
        if is_new:
            call_in_site(site, "big_site", "fill()")
            (KEPT / "filled").touch()
        call_in_site(site, "fans", "add_fans()")
        call_in_site(site, "collectors", "add_collectors()")
    return KEPT / "db.sqlite3"


def _copy(source: Path, database_url: str) -> None:
    """Copy a SQLite database, row for row, into a PostgreSQL one that has been migrated."""
    with closing(sqlite3.connect(source)) as lite, psycopg.connect(database_url, autocommit=True) as target:
        # This turns off triggers, and so the checks of foreign keys, which SQLite has made already.
        target.execute("SET session_replication_role = replica; SET TIME ZONE 'UTC'")
        listed = target.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        tables = [name for (name,) in listed]
        target.execute(f"TRUNCATE {', '.join(tables)}")
        for table in tables:
            rows = lite.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        for table, last in lite.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        # Autovacuum would have done this to a site that grew by itself.
        target.execute("VACUUM ANALYZE")
        target.execute("CHECKPOINT")


def visit(site: Site, most: int | None) -> Iterator[Figure]:
    plan = call_in_site(site, "big_site", f"visits({WARMING_VISITS + VISITS})")
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:

        def milliseconds(address: str) -> float:
            began = time.perf_counter()
            connection.request("GET", address, headers={"Cookie": f"sessionid={plan['session']}"})
            reply = connection.getresponse()
            page = reply.read()
            taken = time.perf_counter() - began
            if reply.status != 200 or b'class="username"' not in page:
                raise CannotMeasure(f"{address} answered {reply.status}, or did not know the visitor.")
            return taken * 1000

        for kind, addresses in plan["addresses"].items():
            times = [milliseconds(address) for address in addresses][WARMING_VISITS:]
            note = f"median {median(times):.0f}, slowest {max(times):.0f}"
            yield Figure(f"{kind}: 95% within", percentile(times, 95), "ms", most=most, note=note)
