"""Empty, migrated databases, which are made once and then copied, since migrating takes ten seconds."""

import fcntl
import hashlib
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.support.services import PostgreSQL, find_program
from tests.support.site import ROOT, Site

# What `migrate` leaves depends on these: the tables, their triggers and permissions, and the catalogue.
_SOURCES = (
    "*/migrations/*.py",
    "common/audit.py",
    "games/trading/data/cards/*.toml",
    "registry/cards/*.py",
    "requirements.txt",
)


def migrate(site):
    """Give a new site the database that `ringside migrate` would make."""
    if url := site.environment.get("DATABASE_URL"):
        fill_postgresql(url)
    else:
        home = Path(site.environment.get("RINGSIDE_HOME", site.folder / "var"))
        home.mkdir(exist_ok=True)
        fill_sqlite(home / "db.sqlite3")


def fill_sqlite(path):
    shutil.copy(_kept(_migrate_sqlite), path)


def fill_postgresql(url):
    _run("psql", "--quiet", "--set=ON_ERROR_STOP=1", "-1", "--file", _kept(_migrate_postgresql), url)


def _migrate_sqlite(site):
    site.succeed("migrate")
    assert not (site.folder / "var/db.sqlite3-wal").exists(), "the copy would lack what is in the log"
    return site.folder / "var/db.sqlite3"


def _migrate_postgresql(site):
    with PostgreSQL(durable=False) as server:
        url = site.environment["DATABASE_URL"] = server.create_database()
        site.succeed("migrate")
        _run("pg_dump", "--file", site.folder / "dump.sql", url)
    return site.folder / "dump.sql"


@cache
def _kept(make):
    """Return the file that `make` gives for today's migrations. Other test processes wait for the first."""
    sources = sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern))
    version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = ROOT / ".pytest_cache" / make.__name__.strip("_")
    folder.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / version).exists():
            for outdated in folder.iterdir():
                outdated.unlink()
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                make(Site(Path(scratch))).rename(folder / version)
    return folder / version


def _run(program, *arguments):
    ran = subprocess.run([find_program(program), *arguments], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
