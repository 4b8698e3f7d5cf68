"""What release 1 allowed and this one does not: a child's public card, and usernames that look alike.

Both are added to a copy of its own backup. Everyone here is fictional.
"""

import json
import shutil
from io import StringIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.services.lookup import find_user, user_named
from decks.models import Deck
from operations.backups import restoring
from operations.personal_data.deleting import delete_account
from registry.models import Profile
from tests.compatibility.release import RELEASES, load
from tests.support import PASSWORD
from tests.support.children import born_ago, guardian_consents
from tests.support.database import SavedRows
from tests.support.news import told

pytestmark = [pytest.mark.slow, pytest.mark.both_databases, pytest.mark.usefixtures("_restored")]

RELEASE = RELEASES / "1"
NAMES = ["Émile", "émile", "coach", "\u0441oach", "\u3164", "\uffa0"]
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
    migrate = restoring.migrate_to_today
    monkeypatch.setattr(restoring, "migrate_to_today", lambda: (make_two_children(), migrate()))
    aside = tmp_path_factory.mktemp("kept")
    call_command("restore", backup_with(NAMES, aside / "old.zip"), stdout=StringIO(), stderr=StringIO())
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
