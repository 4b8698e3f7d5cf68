"""Remembers the entries that gave way to a show's, so that revoking the show can put them back."""

from django.utils import timezone

from accounts.models import User
from registry.enums import Status
from registry.models import JoinedEntry, RecordEntry, ShowBout


def follow_replacement(spare: RecordEntry, kept: RecordEntry, verifier: User | None) -> None:
    """Update the shows' bouts before one entry replaces another. `verifier` vouches for the spare."""
    for bout in ShowBout.objects.filter(entry__in=[spare, kept]):
        if bout.entry_id == spare.pk:
            # The entry that is kept stands on a reviewer's word, whatever becomes of the sheet.
            ShowBout.objects.filter(pk=bout.pk).update(entry=kept, owns_entry=False)
            bout.joined.all().delete()
        elif bout.owns_entry:
            at = timezone.now() if verifier else spare.decided_at
            before = {
                "status": Status.VERIFIED if verifier else spare.status,
                "decided_by_id": verifier.pk if verifier else spare.decided_by_id,
                "decided_at": at and at.isoformat(),
            }
            JoinedEntry.objects.create(bout=bout, entry=spare, before=before)


def restore_joined(bout: ShowBout) -> list[RecordEntry]:
    """Put back the entries that gave way to this bout's, and return those that stand again.

    Two verified accounts of the bout come back as one entry on both records.
    """
    restored: list[RecordEntry] = []
    for joined in bout.joined.select_related("entry__submitted_by").order_by("pk"):
        entry, before = joined.entry, joined.before
        first = next((each for each in restored if each.status == Status.VERIFIED), None)
        if first and before["status"] == Status.VERIFIED:
            if entry.fighter_id != first.fighter_id:
                first.opponent_id, first.opponents_entry = entry.fighter_id, entry
                first.from_both_sides = True
                first.save(update_fields=["opponent", "opponents_entry", "from_both_sides"])
            continue
        if before["status"] == Status.PENDING and entry.submitted_by and not entry.submitted_by.is_active:
            continue
        RecordEntry.objects.filter(pk=entry.pk).update(reason="", **before)
        entry.refresh_from_db()
        restored.append(entry)
    bout.joined.all().delete()
    return restored
