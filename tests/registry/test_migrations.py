"""What the registry's migrations make of a site stored before them. Everyone here is fictional."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from operations.backups.schema import Schema, migrate_to_today
from registry.models import Mention, RecordEntry


@pytest.mark.slow
@pytest.mark.both_databases
def test_an_older_sites_appeals_notes_reasons_and_withdrawals_are_brought_forward(
    transactional_db, api, make_user
):
    today = Schema.of_database()
    later, first = ("registry.", "common.", "binders."), ("registry.0001_", "common.0001_")
    older = Schema(
        [name for name in today.migrations if not name.startswith(later) or name.startswith(first)]
    )
    older.replace(today)
    try:
        ids = fill(
            MigrationExecutor(connection)
            .loader.project_state([("registry", "0001_initial"), ("common", "0001_initial")])
            .apps,
            make_user,
        )
    finally:
        migrate_to_today()

    edit, typed = RecordEntry.objects.get(pk=ids["edit"]), RecordEntry.objects.get(pk=ids["typed"])
    assert (edit.appealed_by.username, edit.notes, edit.opponents_entry.notes) == ("first", "", "Broken hand")
    assert (typed.opponent_name, Mention.objects.get().typed) == (
        "Retired fighter",
        {"opponent_name": "Wren Halloway"},
    )
    program = api(make_user("reviewer", is_staff=True))
    lines = program.get("/api/v1/audit-log/", {"profile": edit.fighter_id}).json()["results"]
    assert [(line["what"], line["reason"]) for line in lines] == [
        ("Bout appealed", ""),
        ("Bout revoked", "No such night."),
    ]


def fill(apps, make_user):
    """Store, in the first release's tables, a shared bout that one side edited and the other appealed."""
    profiles, entries = (apps.get_model("registry", name).objects for name in ("Profile", "RecordEntry"))
    first, second = make_user("first"), make_user("second")
    odile = profiles.create(name="Odile Varga", owner_id=first.pk, identity_verified=True)
    tomas = profiles.create(name="Tomas Brandt", owner_id=second.pk, identity_verified=True)
    profiles.create(name="Wren Halloway", identity_verified=True, consent="withdrawn")
    bout = {"year": 2012, "result": "draw", "discipline": "boxing", "notes": "Broken hand"}
    original = entries.create(fighter=odile, opponent=tomas, status="superseded", **bout)
    edit = entries.create(
        fighter=tomas,
        opponent=odile,
        replaces=original,
        submitted_by_id=second.pk,
        status="appealed",
        reason="No such night.",
        appeal="I was there.",
        **bout,
    )
    for action, actor in [("entry.revoked", None), ("entry.appealed", first.pk)]:
        apps.get_model("common", "AuditEntry").objects.create(
            action=action, actor_id=actor, subject_type="registry.recordentry", subject_id=str(edit.pk)
        )
    typed = entries.create(fighter=odile, opponent_name="Wren Halloway", status="verified", **bout)
    return {"edit": edit.pk, "typed": typed.pk}
