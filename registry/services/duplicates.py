"""A reviewer settles two entries that may be one fight: they are one bout, or they are two."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from registry.enums import STANDING, Cause, Status
from registry.matching.duplicates import EntryPair, are_likely_doubles
from registry.models import RecordEntry, SeparateBouts
from registry.models.submissions import of_kind
from registry.services.decisions import Hearing
from registry.services.mentions import hide_withdrawn_names
from registry.services.titles import follow_wins, link_titles
from registry.services.verifying import retire_entry


@transaction.atomic
def join_entries(reviewer: User, keep: RecordEntry, duplicate: RecordEntry) -> None:
    """Make one bout of two entries. The one kept gains the other's evidence, titles and linked opponent."""
    hearing, keep, duplicate = _hear(reviewer, keep, duplicate)
    if duplicate.status == Status.VERIFIED and keep.status != Status.VERIFIED:
        raise Conflict(
            _("The entry to keep is not verified and the other is. Verify it first, or keep the other."),
            code="unverified",
        )
    hearing.affects([keep, duplicate], Cause.BOUT_CORRECTED)
    link_titles([duplicate])
    others = [pk for pk in duplicate.profile_ids if pk != keep.fighter_id]
    if keep.opponent_id is None and len(others) == 1:
        keep.opponent_id = others[0]
    keep.from_both_sides |= duplicate.from_both_sides or duplicate.fighter_id == keep.opponent_id
    keep.save(update_fields=["opponent", "from_both_sides"])
    reason = "This bout was on record twice, and counts once."
    retire_entry(hearing, duplicate, keep, reason)
    hearing.announce([duplicate], Status.SUPERSEDED, reason)
    follow_wins(hearing, [keep])
    hide_withdrawn_names([keep] if keep.status == Status.VERIFIED else [])
    audit.record(reviewer, "entry.joined", duplicate, into=keep.pk)
    hearing.close()


@transaction.atomic
def keep_separate(reviewer: User, one: RecordEntry, other: RecordEntry) -> None:
    """Record that two entries are two real bouts, so that they are no longer listed or flagged."""
    _hearing, one, other = _hear(reviewer, one, other)
    record_as_separate(reviewer, [(one, other)])


def record_as_separate(reviewer: User, pairs: Iterable[EntryPair]) -> None:
    """Store and audit a reviewer's word on these pairs. The caller holds the locks."""
    for pair in pairs:
        first, second = sorted(pair, key=lambda entry: entry.pk)
        if SeparateBouts.objects.get_or_create(first=first, second=second)[1]:
            audit.record(reviewer, "entry.separated", second, other=first.pk)


def _hear(reviewer: User, one: RecordEntry, other: RecordEntry) -> tuple[Hearing, RecordEntry, RecordEntry]:
    if one == other:
        raise Refused(_("Choose two different entries."), code="same_entry")
    hearing = Hearing(reviewer, [one, other], STANDING)
    fresh = {entry.pk: entry for entry in of_kind(RecordEntry, hearing.submissions)}
    if not are_likely_doubles(fresh[one.pk], fresh[other.pk]):
        raise Conflict(_("These two entries do not look like one bout."), code="not_alike")
    return hearing, fresh[one.pk], fresh[other.pk]
