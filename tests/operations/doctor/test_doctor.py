"""`ringside doctor`, and its checks of the database, broker, clocks, disk and fonts.

`tests/operations/serving/test_behind_nginx.py` runs it on a production site with real workers.
"""

import json
import os
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from bouts.live.clocks import record_pulse
from operations.backups import upgrade_copies
from operations.doctor import database, files, fonts, workers
from registry.card_art import text_layout
from tests.support.migrated import migrate
from tests.support.services import Redis, free_port
from tests.support.site import Site


@pytest.fixture
def home(settings, tmp_path):
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    return tmp_path


def problems_of(site):
    ran = site.run("doctor", "--json", "--wait", 1)
    report = json.loads(ran.stdout)
    assert (ran.returncode, report["ok"], ran.stderr) == (1, False, "")
    return {
        each["part"]: f"{each['detail']} {each['advice']}"
        for each in report["findings"]
        if each["status"] == "problem"
    }


def test_a_site_with_only_warnings_passes_and_is_told_what_to_do(db, home, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    record_pulse(timezone.now())
    output = StringIO()

    call_command("doctor", stdout=output)

    assert "warning  mail      The site sends no mail" in output.getvalue()
    assert "To do: Set EMAIL_URL" in output.getvalue()
    assert "Problems: 0." in output.getvalue()


@pytest.mark.slow
def test_with_everything_down_each_part_is_named_no_password_is_shown_and_no_file_is_left(tmp_path):
    site, libraries = Site(tmp_path), tmp_path / "libraries"
    libraries.mkdir()
    for name in ("libfribidi.so", "libfribidi.so.0", "libfribidi.dylib"):
        (libraries / name).touch()
    site.environment |= {
        "DATABASE_URL": f"postgres://ringside:hush-hush@127.0.0.1:{free_port()}/ringside",
        "CELERY_BROKER_URL": f"redis://:hush-hush@127.0.0.1:{free_port()}/0",
        "CACHE_URL": f"redis://:hush-hush@127.0.0.1:{free_port()}/0",
        "EMAIL_URL": f"smtp://desk:hush-hush@127.0.0.1:{free_port()}",
        "RINGSIDE_URL": site.url,
        "LD_LIBRARY_PATH": str(libraries),
    }

    problems = problems_of(site)

    assert "libfribidi0" in problems.pop("fonts")
    assert problems.keys() == {"database", "broker", "cache", "mail", "address"}
    assert all("Connection refused" in text and "hush" not in text for text in problems.values())
    assert list(tmp_path.iterdir()) == [libraries]


@pytest.mark.slow
def test_a_sqlite_file_with_a_ruined_page_is_found_out(tmp_path):
    site = Site(tmp_path)
    migrate(site)
    with (tmp_path / "var/db.sqlite3").open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)

    assert "restore its newest backup" in problems_of(site)["database"].lower()


def test_a_home_with_no_site_is_not_given_one(home, monkeypatch):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setitem(connection.settings_dict, "NAME", home / "db.sqlite3")

    assert (database.check().detail, list(home.iterdir())) == (f"There is no site in {home}.", [])


def test_a_database_must_have_this_versions_migrations_and_no_others(db):
    recorder = MigrationRecorder(connection)
    assert database.check().status == "ok"

    recorder.record_unapplied("sessions", "0001_initial")
    assert "Migrations to run: 1." in database.check().detail

    recorder.record_applied("bouts", "9999_of_a_later_version")
    assert "bouts.9999_of_a_later_version" in database.check().detail


def test_a_redis_that_wants_a_password_is_well_only_once_it_is_given(settings):
    def examine(url):
        settings.EMBEDDED_WORKER, settings.PUSH_REDIS_URL = False, url.replace("/0", "/1")
        settings.CELERY_BROKER_URL = url
        return [*workers.check_cache(), *workers.check_broker_and_queues(0)]

    with Redis() as redis:
        redis.client.config_set("requirepass", "hush-hush")
        wrong, right = (examine(redis.url.replace("//", f"//:{word}@")) for word in ("hush", "hush-hush"))

    assert [(each.part, each.status) for each in wrong] == [("cache", "problem"), ("broker", "problem")]
    assert [each.part for each in right if each.status == "ok"] == ["cache", "broker"]
    assert "hush" not in str([wrong, right])


def test_the_clocks_are_well_only_while_the_sweep_has_just_run(db, time_machine):
    time_machine.move_to("2031-03-04T05:06:07Z", tick=False)
    assert workers.check_clocks(0).detail == "The sweep has never run."

    record_pulse(timezone.now())
    assert workers.check_clocks(0).status == "ok"

    time_machine.shift(timedelta(seconds=6))
    assert "last ran at 2031-03-04 05:06:07 UTC" in workers.check_clocks(0).detail


def test_a_folder_that_takes_no_files_and_a_forgotten_copy_are_noticed(home):
    upgrade_copies.folder().mkdir()
    (copy := upgrade_copies.folder() / "2001-01-01-migration-9.zip").touch()
    assert {finding.status for finding in files.check()} == {"ok"}

    (home / "uploads").touch()
    os.utime(copy, (0, 0))

    [unwritable, forgotten] = (finding for finding in files.check() if finding.status != "ok")
    assert (unwritable.status, forgotten.status) == ("problem", "warning")
    assert unwritable.detail == f"{home / 'uploads'} cannot be written to: Not a directory."


def test_a_full_disk_is_a_problem(home, monkeypatch):
    monkeypatch.setattr("common.disk.FULL_BYTES", 2**80)

    assert next(files.check()).detail.endswith("so nothing can be saved.")


def test_a_script_with_no_font_names_its_package_and_a_lost_font_of_our_own_is_a_problem(monkeypatch):
    monkeypatch.setattr(text_layout, "_installed_fonts", list)
    own, core, cjk = fonts.check()
    assert (own.status, core.status, cjk.status) == ("ok", "warning", "warning")
    assert ("Burmese" in core.detail, "fonts-noto-core" in core.advice) == (True, True)

    monkeypatch.setattr(text_layout, "DISPLAY", "missing.ttf")
    assert [finding.status for finding in fonts.check()] == ["problem"]
