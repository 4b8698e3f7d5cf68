"""What the migrations make of rows that release 1 allowed, but that its recorded site lacks.

A copy of its backup gains children, look-alike usernames, an appeal and a withdrawal. All are fictional.
"""

import json
import shutil
from io import StringIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from accounts.models import User
from accounts.services.lookup import find_user, user_named
from decks.models import Deck
from operations.backups import restoring
from operations.personal_data.deleting import delete_account
from registry.models import Mention, Profile, RecordEntry
from tests.compatibility.release import RELEASES, load
from tests.support import PASSWORD
from tests.support.children import born_ago, guardian_consents
from tests.support.database import SavedRows
from tests.support.news import told

pytestmark = [pytest.mark.slow, pytest.mark.both_databases, pytest.mark.usefixtures("_restored")]

RELEASE = RELEASES / "1"
NAMES = ["Émile", "émile", "coach", "\u0441oach", "\u3164", "\uffa0"]
OPPONENTS = ["odile", "tomas"]
USERS = "tables/accounts_user.jsonl"


def backup_with(names, path):
    with ZipFile(RELEASE / "site.zip") as released, ZipFile(path, "w") as copy:
        members = {name: released.read(name) for name in released.namelist()}
        manifest = json.loads(members["manifest.json"])
        table = manifest["tables"]["accounts_user"]
        model = dict(zip(table["columns"], json.loads(members[USERS].splitlines()[0]), strict=True))
        model |= {"email": "", "is_active": True, "is_staff": False, "is_superuser": False}
        for name in names:
            table["rows"] += 1
            table["last_id"] += 1
            row = model | {"id": table["last_id"], "username": name, "password": make_password(PASSWORD)}
            members[USERS] += json.dumps(list(row.values())).encode() + b"\n"
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            copy.writestr(name, content)
    return path


def make_two_children():
    """Change release 1's rows: Mara Quill has a card and Cy Orr has only registered, and both are twelve."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE registry_profile SET birth_date = %s WHERE id IN (1, 5)", [born_ago(12)])
        cursor.execute(
            "UPDATE registry_profile SET registrant_id = "
            "(SELECT id FROM accounts_user WHERE username = 'claimant') WHERE id = 5"
        )
        cursor.execute(
            "UPDATE registry_recordentry SET opponent_name = 'Mara Quill', location = 'Wharfside Hall' "
            "WHERE fighter_id = 2"
        )


def add_an_appeal_and_a_withdrawal():
    """Add a shared bout that one side edited and the other appealed, and a bout with one who withdrew."""
    apps = (
        MigrationLoader(None).project_state([("registry", "0001_initial"), ("common", "0001_initial")]).apps
    )
    profiles, entries = (apps.get_model("registry", name).objects for name in ("Profile", "RecordEntry"))
    first, second = (User.objects.values_list("pk", flat=True).get(username=name) for name in OPPONENTS)
    # `audit` passes over a profile whose record waits to be counted.
    stale = {"identity_verified": True, "stale_because": "bout_verified"}
    odile = profiles.create(name="Odile Varga", owner_id=first, **stale)
    tomas = profiles.create(name="Tomas Brandt", owner_id=second, **stale)
    profiles.create(name="Wren Halloway", consent="withdrawn", **stale)
    bout = {"year": 2012, "result": "draw", "discipline": "boxing", "notes": "Broken hand"}
    original = entries.create(fighter=odile, opponent=tomas, status="superseded", **bout)
    edit = entries.create(
        fighter=tomas,
        opponent=odile,
        replaces=original,
        submitted_by_id=second,
        status="appealed",
        reason="No such night.",
        appeal="I was there.",
        **bout,
    )
    for action, actor in [("entry.revoked", None), ("entry.appealed", first)]:
        apps.get_model("common", "AuditEntry").objects.create(
            action=action, actor_id=actor, subject_type="registry.recordentry", subject_id=str(edit.pk)
        )
    entries.create(fighter=odile, opponent_name="Wren Halloway", status="verified", **bout)


@pytest.fixture(scope="module")
def _kept():
    """The rows and files that the restore gave. It runs every migration, so it is done once."""
    return []


@pytest.fixture
def _restored(transactional_db, settings, tmp_path, tmp_path_factory, monkeypatch, time_machine, _kept):
    time_machine.move_to(load(RELEASE / "site.json.gz")["made_at"], tick=False)
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    if _kept:
        rows, files = _kept
        rows.restore()
        rows.continue_ids()
        shutil.copytree(files, tmp_path, dirs_exist_ok=True)
        return

    def change_and_migrate(migrate=restoring.migrate_to_today):
        make_two_children()
        add_an_appeal_and_a_withdrawal()
        migrate()

    monkeypatch.setattr(restoring, "migrate_to_today", change_and_migrate)
    aside = tmp_path_factory.mktemp("kept")
    backup = backup_with(NAMES + OPPONENTS, aside / "old.zip")
    call_command("restore", backup, stdout=StringIO(), stderr=StringIO())
    _kept += [SavedRows(), shutil.copytree(tmp_path, aside / "home")]


def test_a_stored_child_is_hidden_when_the_migration_ends_and_told_what_to_do(client):
    mara = Profile.objects.get(name="Mara Quill")
    gone = ["/fighters/1/", "/cards/fighter-1/", "/cards/fighter-1/photo.jpg", "/cards/fighter-1/card.png"]
    assert [client.get(path).status_code for path in gone] == [404, 410, 410, 410]
    for path in ("/", "/fighters/", "/cards/?type=fighter", "/fighters/2/", "/api/v1/fighters/2/record/"):
        text = client.get(path).text
        assert ("Quill" in text, "Wharfside" in text) == (False, False), path
    assert "Noor Vale" in client.get("/fighters/").text
    assert not Deck.objects.filter(cards__card_id="fighter-1", legal=True).exists()
    for account in (mara.owner, User.objects.get(username="claimant")):
        assert len(told(account, "until a parent or guardian consents")) == 1
    audit = StringIO()
    call_command("audit", "--json", stdout=audit, stderr=StringIO())
    assert json.loads(audit.getvalue())["problems"] == []

    guardian_consents(User.objects.get(username="reviewer"), mara, allows_photo=True)
    assert [client.get(path).status_code for path in gone] == [200] * 4


def test_appeals_get_their_authors_notes_go_back_and_a_withdrawn_name_is_hidden(api):
    edit = RecordEntry.objects.get(appeal="I was there.")
    typed = RecordEntry.objects.get(fighter=edit.opponent, status="verified")

    assert (edit.appealed_by.username, edit.notes, edit.opponents_entry.notes) == ("odile", "", "Broken hand")
    assert typed.opponent_name == "Retired fighter"
    assert Mention.objects.get(entry=typed).typed == {"opponent_name": "Wren Halloway"}
    program = api(User.objects.get(username="reviewer"))
    lines = program.get("/api/v1/audit-log/", {"profile": edit.fighter_id}).json()["results"]
    assert [(line["what"], line["reason"]) for line in lines] == [
        ("Bout appealed", ""),
        ("Bout revoked", "No such night."),
    ]


def test_old_namesakes_are_restored_and_each_logs_in_to_their_own_account(api):
    for name in NAMES:
        client = Client()
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert client.get("/api/v1/me/").json()["username"] == name
        assert api().get(f"/api/v1/players/{name}/").json()["username"] == name
        assert client.get(f"/players/{name}/").status_code == 200
        change = {"password": PASSWORD, "new_password": "another long one"}
        assert api(user_named(name)).post("/api/v1/me/password/", change).status_code == 204
    assert find_user("ÉMILE") is None

    delete_account(user_named("Émile"))

    page = Client().post("/accounts/signup/", {"username": "ÉMILE", "password1": PASSWORD})
    assert "already exists" in page.text
    assert User.objects.filter(username__in=NAMES).count() == len(NAMES) - 1
