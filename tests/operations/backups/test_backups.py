"""A backup restores a whole site, and a bad file or a failure changes nothing."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from zipfile import ZipFile

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Value

from accounts.models import Notification, User
from bouts.models import Action, Bout
from common.commands import pending_migrations
from common.models import AuditEntry
from operations.backups import making, restoring, tables
from operations.services.first_administrator import setup_path
from registry.models import Profile, RecordEntry
from registry.services.evidence import NewEvidence, add_evidence
from registry.services.profiles import set_photo
from tests.support.bouts import beat
from tests.support.news import store_sentence
from tests.support.photos import plain_photo
from tests.support.registry import carded_fighter
from tests.support.tables import every_table

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]
AWKWARD = 'นักมวย 🥊\ttab\nline\r\\N "quoted" \u2028 %s'


def run(command, file):
    output, status = StringIO(), 0
    try:
        call_command(command, file, "--json", stdout=output, stderr=StringIO())
    except SystemExit as exit:
        status = exit.code
    report = json.loads(output.getvalue())
    assert status == (1 if "code" in report else 0)
    return report


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rewritten(backup, change):
    """Copy a backup, with its members altered by `change` and its checksums true."""
    with ZipFile(backup) as old, ZipFile(backup.with_name("rewritten.zip"), "w") as new:
        members = {name: old.read(name).decode("latin-1") for name in old.namelist()}
        change(members)
        for name, text in members.items():
            new.writestr(name, text.encode("latin-1"))
    return backup.with_name("rewritten.zip")


def replacing(name, old, new):
    def change(members):
        assert old in members[name]
        members[name] = members[name].replace(old, new, 1)

    return change


@pytest.fixture(autouse=True)
def home(settings, tmp_path, monkeypatch):
    monkeypatch.delenv("SECRET_KEY", raising=False)
    settings.HOME = tmp_path / "home"
    settings.MEDIA_ROOT = settings.HOME / "uploads"
    return settings.HOME


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "site.zip"


@pytest.fixture
def fighter(reviewer):
    profile = carded_fighter(reviewer)
    set_photo(reviewer, profile, plain_photo())
    add_evidence(
        reviewer, RecordEntry.objects.first(), [NewEvidence(data=b"%PDF-1", content_type="application/pdf")]
    )
    return profile


def lose_the_site(home):
    call_command("flush", interactive=False)
    shutil.rmtree(home, ignore_errors=True)


def test_a_restored_site_has_every_row_and_upload_and_goes_on(
    backup, home, fighter, player, rival, api, settings
):
    token = api(player)
    bout = beat(player, rival, deck="boxing", title=True)
    Action(bout=bout, number=99, seat=0, kind="concede", action=Value(None, JSONField())).save()
    Bout.objects.update(terms={"z": [1e-7, 2**70, AWKWARD], "a": {}})
    store_sentence(player, AWKWARD)
    deleted_id = Notification.objects.create(user=player).pk
    Notification.objects.filter(pk=deleted_id).delete()
    rows, uploads = repr(every_table()), files_in(home / "uploads")

    assert run("backup", backup)["uploads"] == 2
    lose_the_site(home)
    setup_path()
    assert run("restore", backup)["warnings"] == []

    assert repr(every_table()) == rows
    assert files_in(home / "uploads") == uploads
    assert Action.objects.filter(action__isnull=False, number=99).exists()
    assert (home / "secret_key").read_text() == str(settings.SECRET_KEY)
    assert {path.stat().st_mode & 0o777 for path in (backup, home / "secret_key")} == {0o600}
    assert token.get("/api/v1/me/").json()["username"] == "player"
    assert Notification.objects.create(user=player).pk == deleted_id + 1
    with pytest.raises(DatabaseError, match="cannot be edited"), connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {AuditEntry._meta.db_table}")


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_backup_of_an_earlier_version_is_restored_to_its_own_tables_and_then_migrated(backup, home, player):
    # The next of allauth's migrations puts addresses in lower case.
    call_command("migrate", "account", "0005", verbosity=0)
    try:
        EmailAddress.objects.bulk_create([EmailAddress(user=player, email="Player@Example.org")])
        run("backup", backup)
        lose_the_site(home)

        assert "code" not in run("restore", backup)

        assert EmailAddress.objects.get(user__username="player").email == "player@example.org"
        assert pending_migrations() == 0
    finally:
        call_command("migrate", verbosity=0)


def test_every_column_and_migration_is_of_a_kind_that_restores():
    models = apps.get_models(include_auto_created=True)
    kinds = {tables.kind_of(field) for model in models for field in model._meta.concrete_fields}

    assert kinds <= tables.AS_THEY_ARE | tables.AS_TEXT
    assert [key for key, each in MigrationLoader(None).disk_migrations.items() if not each.atomic] == []


def test_a_site_with_data_is_not_overwritten(backup, player, make_user):
    run("backup", backup)
    make_user("later")

    assert run("restore", backup)["code"] == "not_empty"
    assert User.objects.count() == 2


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(backup, home, fighter, monkeypatch):
    run("backup", backup)
    lose_the_site(home)
    empty, whole = every_table(), backup.read_bytes()

    def assert_refused(file, saying):
        if isinstance(file, bytes):
            backup.with_name("other").write_bytes(file)
            file = backup.with_name("other")
        assert saying in run("restore", file)["detail"]
        assert every_table() == empty
        assert files_in(home) == {}

    assert_refused(backup.with_name("absent"), "No such file")
    assert_refused(b"", "is empty")
    assert_refused(b"name,result\n" * 9, "not a file made by")
    assert_refused(rewritten(backup, lambda members: members.pop("ringside-backup")), "not a file made by")
    assert_refused(whole[: len(whole) // 2], "cut short")
    assert_refused(whole[:-1], "cut short")
    assert_refused(whole.replace(b"%PDF-1", b"%PDF-2"), "fails its checksum")
    for change, saying in [
        (replacing("ringside-backup", "1", "2"), "has format 2"),
        (replacing("manifest.json", '"migrations": [', '"migrations": ["bouts.9999_x",'), "later version"),
        (lambda members: members.pop("tables/bouts_seat.jsonl"), "lacks tables/bouts_seat"),
        (replacing("tables/registry_profile.jsonl", f"[{fighter.pk},", "[987654,"), "a reference between"),
        (lambda members: members.update({"tables/accounts_user.jsonl": ""}), "has 0 rows"),
    ]:
        assert_refused(rewritten(backup, change), saying)

    def disk_fills_up(path, content, write=restoring._write):
        if path.name == "secret_key":
            raise OSError(28, "No space left on device")
        write(path, content)

    monkeypatch.setattr(restoring, "_write", disk_fills_up)
    assert_refused(backup, "No space left")


def test_a_photo_replaced_during_a_backup_does_not_leave_a_row_without_its_file(
    backup, fighter, reviewer, monkeypatch
):
    def replace_the_photo():
        set_photo(reviewer, fighter, plain_photo("#c80000"))
        connection.close()

    def copy_too_late(*arguments, copy=making._copy_uploads):
        monkeypatch.setattr(making, "_copy_uploads", copy)
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(replace_the_photo).result()
        return copy(*arguments)

    monkeypatch.setattr(making, "_copy_uploads", copy_too_late)

    assert run("backup", backup)["warnings"] == []

    photo = Profile.objects.get().photo.name
    with ZipFile(backup) as archive:
        assert f"uploads/{photo}" in archive.namelist()
        assert photo in archive.read("tables/registry_profile.jsonl").decode()


def test_a_lost_upload_and_another_secret_key_are_warned_of(backup, home, fighter, monkeypatch, settings):
    (home / "uploads" / fighter.photo.name).unlink()
    monkeypatch.setenv("SECRET_KEY", str(settings.SECRET_KEY))

    assert run("backup", backup)["warnings"] == [f"The site has lost the upload {fighter.photo.name}."]

    # As when moving to another database, the home stays.
    call_command("flush", interactive=False)
    monkeypatch.setenv("SECRET_KEY", "another")
    [warning] = run("restore", backup)["warnings"]
    assert "set SECRET_KEY to the old site's" in warning
    assert not (home / "secret_key").exists()


def test_a_backup_replaces_only_a_backup_and_only_when_it_is_whole(backup, tmp_path, monkeypatch):
    backup.write_text("My notes")
    assert run("backup", backup)["code"] == "exists"
    backup.unlink()
    assert "No such file" in run("backup", tmp_path / "absent" / "site.zip")["detail"]
    run("backup", backup)
    before = files_in(tmp_path)

    def disk_fills_up(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(making, "_copy_tables", disk_fills_up)

    assert "No space left" in run("backup", backup)["detail"]
    assert files_in(tmp_path) == before
