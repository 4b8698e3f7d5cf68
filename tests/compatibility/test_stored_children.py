"""A child whom release 1 stored with a public card. Everyone here is fictional."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from decks.models import Deck
from operations.backups import restoring
from registry.models import Profile
from tests.compatibility.release import RELEASES, load
from tests.support.children import born_ago, guardian_consents
from tests.support.news import told

RELEASE = RELEASES / "1"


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


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_stored_child_is_hidden_when_the_migration_ends_and_told_what_to_do(
    transactional_db, client, settings, tmp_path, monkeypatch, time_machine
):
    time_machine.move_to(load(RELEASE / "site.json.gz")["made_at"], tick=False)
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    migrate = restoring.migrate_to_today
    monkeypatch.setattr(restoring, "migrate_to_today", lambda: (make_two_children(), migrate()))

    call_command("restore", str(RELEASE / "site.zip"), stdout=StringIO(), stderr=StringIO())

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
