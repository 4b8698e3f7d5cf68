"""Works out, from the audit log, who wrote each stored appeal and which decision each reason belongs to."""

from typing import Any

from django.db import migrations
from django.db.models import F

_NOUNS = {
    "Claim": "claim",
    "RecordEntry": "entry",
    "AttestedBlock": "block",
    "Title": "title",
    "CrewApplication": "role",
    "Cornering": "cornering",
}


def find_authors_and_reasons(apps: Any, schema_editor: Any) -> None:
    lines, reason = apps.get_model("common", "AuditEntry").objects, apps.get_model("common", "AuditReason")
    for name, noun in _NOUNS.items():
        rows = apps.get_model("registry", name).objects
        theirs = lines.filter(subject_type=f"registry.{name.lower()}").order_by("pk")
        for pk, actor in theirs.filter(action=f"{noun}.appealed").values_list("subject_id", "actor"):
            rows.filter(pk=pk).update(appealed_by=actor)
        # A row holds only the reason for its latest refusal.
        refusals = theirs.filter(
            action__in=[f"{noun}.{done}" for done in ("rejected", "revoked", "superseded")]
        )
        latest = dict(refusals.values_list("subject_id", "pk"))
        reason.objects.bulk_create(
            reason(entry_id=latest[str(pk)], text=text)
            for pk, text in rows.exclude(reason="").values_list("pk", "reason")
            if str(pk) in latest
        )


def give_notes_back(apps: Any, schema_editor: Any) -> None:
    """Return the notes that an opponent's edit copied, word for word, to the side that wrote them."""
    entries = apps.get_model("registry", "RecordEntry").objects
    by_opponents = entries.filter(replaces__fighter=F("opponent"))
    copied = list(by_opponents.filter(notes=F("replaces__notes")).values_list("pk", flat=True))
    for pk in copied:
        entries.filter(pk=pk).update(notes="")
    by_opponents.filter(replaces__status="superseded").update(opponents_entry=F("replaces"))


class Migration(migrations.Migration):
    dependencies = [("common", "0002_reasons_for_decisions"), ("registry", "0002_gyms_shows_and_guardians")]

    operations = [migrations.RunPython(find_authors_and_reasons), migrations.RunPython(give_notes_back)]
