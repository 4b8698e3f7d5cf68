"""Names that release 1 allowed side by side stay as they are. They are added to a copy of its own backup."""

import json
from io import StringIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from accounts.services.lookup import find_user, user_named
from operations.personal_data.deleting import delete_account
from tests.compatibility.release import RELEASES
from tests.support import PASSWORD

NAMES = ["Émile", "émile", "coach", "\u0441oach", "\u3164", "\uffa0"]
USERS = "tables/accounts_user.jsonl"


def backup_with(names, path):
    with ZipFile(RELEASES / "1" / "site.zip") as released, ZipFile(path, "w") as copy:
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


@pytest.fixture
def _restored(transactional_db, settings, tmp_path):
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    call_command("restore", backup_with(NAMES, tmp_path / "old.zip"), stdout=StringIO(), stderr=StringIO())


@pytest.mark.usefixtures("_restored")
@pytest.mark.slow
@pytest.mark.both_databases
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
