"""Imports that race, are interrupted or run behind a pooler, and commands given the wrong home."""

import json
import signal
import sqlite3
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from registry.models import ImportJob
from registry.services import files
from registry.services.import_jobs import MOST_UNFINISHED
from tests.support import wait_until
from tests.support.memory_cap import capped, memory_cap
from tests.support.migrated import migrate
from tests.support.services import PgBouncer, PostgreSQL
from tests.support.site import FROM_CHECKOUT, Site

AT_ONCE = 16


def results(count):
    rows = (
        f"{1990 + n % 30}-0{1 + n % 7}-1{n // 210 % 10},Red {n % 31},Blue {n % 29},win,boxing"
        for n in range(count)
    )
    return "\n".join(["date,fighter,opponent,result,discipline", *rows])


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path, capped(FROM_CHECKOUT, 800))


@memory_cap(400)
def test_imports_that_start_at_once_stop_at_the_limit_and_leave_no_spare_file(
    transactional_db, api, reviewer, settings, tmp_path, monkeypatch
):
    settings.MEDIA_ROOT = tmp_path
    all_have_counted, store = threading.Barrier(AT_ONCE, timeout=60), files.store

    def store_together(*arguments):
        all_have_counted.wait()
        return store(*arguments)

    def start(program):
        try:
            return program.post("/api/v1/imports/", {"text": results(1)}).status_code
        finally:
            connection.close()

    monkeypatch.setattr(files, "store", store_together)
    programs = [api(reviewer) for _ in range(AT_ONCE)]
    with ThreadPoolExecutor(AT_ONCE) as threads:
        statuses = Counter(threads.map(start, programs))

    assert statuses[409] == AT_ONCE - MOST_UNFINISHED
    assert ImportJob.objects.count() == len(list(tmp_path.glob("imports/*"))) == MOST_UNFINISHED


@pytest.mark.slow
def test_ctrl_c_in_an_import_says_what_became_of_it_and_leaves_nothing(site):
    def staged():
        with closing(sqlite3.connect(site.folder / "var/db.sqlite3")) as database:
            return database.execute("SELECT count(*) FROM registry_recordentry").fetchone()[0]

    migrate(site)
    (site.folder / "results.csv").write_text(results(6000))
    with subprocess.Popen(
        ["env", "--default-signal=INT", *site.command, "import_records", "results.csv"],
        cwd=site.folder,
        env=site.environment,
        stderr=subprocess.PIPE,
        text=True,
    ) as command:
        wait_until(lambda: staged() or command.poll() is not None, longest=0.02)
        command.send_signal(signal.SIGINT)
        said = command.stderr.read()

    assert (command.returncode, said, staged()) == (130, "Stopped. Nothing was imported.\n", 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "exists"), [("token player", False), ("audit", True), ("changepassword player", True)]
)
def test_a_mistyped_home_is_named_and_does_not_become_a_site(site, command, exists):
    home = site.folder / "ringsdie"
    if exists:
        home.mkdir()
    site.environment["RINGSIDE_HOME"] = str(home)

    ran = site.run(*command.split())

    advice = "Check RINGSIDE_HOME, or make one with `ringside migrate`."
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "", f"There is no site in {home}. {advice}\n")
    assert list(site.folder.rglob("*")) == [home] * exists


@pytest.mark.slow
def test_an_import_an_audit_and_a_backup_work_behind_pgbouncer(site):
    with PostgreSQL(durable=False) as postgresql, PgBouncer(postgresql.create_database()) as pooler:
        site.environment |= {"DATABASE_URL": pooler.url, "PREPARED_STATEMENTS": "false"}
        site.succeed("migrate")
        for count in (20, 40):
            (site.folder / "results.csv").write_text(results(count))
            assert json.loads(site.succeed("import_records", "results.csv", "--json"))["added"] == 20
        site.succeed("audit")
        site.succeed("backup", "site.zip")
