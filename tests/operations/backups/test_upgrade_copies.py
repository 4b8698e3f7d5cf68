"""When `serve` saves a copy. `tests/compatibility/test_upgraded_site.py` has it upgrade a site with one."""

import shutil

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from common.commands import pending_migrations
from operations.backups import upgrade_copies
from tests.support.services import free_port


@pytest.fixture
def behind(db, settings, tmp_path):
    """A site that has yet to have one migration."""
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")


@pytest.fixture
def on_sqlite():
    if connection.vendor != "sqlite":
        pytest.skip("only a site on SQLite is copied")


def test_a_site_that_is_up_to_date_or_has_no_tables_yet_is_not_copied(db):
    assert not upgrade_copies.is_due()
    MigrationRecorder(connection).flush()
    assert not upgrade_copies.is_due()


def test_a_site_that_is_behind_is_copied_if_it_is_on_sqlite(behind):
    assert upgrade_copies.is_due() == (connection.vendor == "sqlite")


@pytest.mark.sqlite
def test_with_no_room_for_a_copy_serve_says_how_much_it_needs_and_changes_nothing(
    on_sqlite, behind, settings
):
    settings.MEDIA_ROOT.mkdir()
    # A sparse file has its size, and takes none of the disk.
    with (settings.MEDIA_ROOT / "scan.pdf").open("wb") as upload:
        upload.truncate(shutil.disk_usage(settings.HOME).total)

    with pytest.raises(
        CommandError, match=r"not upgraded: .* need [\d,]+ MB free in .*`ringside backup FILE`"
    ):
        call_command("serve", "--port", free_port())

    assert (pending_migrations(), upgrade_copies.folder().exists()) == (1, False)


@pytest.mark.sqlite
def test_a_copy_that_fails_stops_the_upgrade(on_sqlite, behind):
    MigrationRecorder(connection).record_applied("bouts", "9999_of_a_later_version")

    with pytest.raises(CommandError, match=r"not upgraded, as no copy could be saved.*9999"):
        call_command("serve", "--port", free_port())

    assert pending_migrations() == 1
