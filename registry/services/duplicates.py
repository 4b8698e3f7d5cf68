"""Settles two entries that may be one fight, by joining them or by recording that they are two."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from registry.enums import STANDING, Cause, SiteReason, Status
from registry.matching.duplicates import EntryPair, are_likely_doubles
from registry.models import RecordEntry, SeparateBouts
from registry.models.submissions import of_kind
from registry.services.decisions import ReviewDecision
from registry.services.mentions import hide_withdrawn_names
from registry.services.titles import link_titles, update_titles_won_in
from registry.services.verifying import supersede_entry


@transaction.atomic
def join_entries(reviewer: User, keep: RecordEntry, duplicate: RecordEntry) -> None:
    """Make one bout of two entries. The one kept gains the other's evidence, titles and linked opponent."""
    decision, keep, duplicate = _begin_decision(reviewer, keep, duplicate)
    if duplicate.status == Status.VERIFIED and keep.status != Status.VERIFIED:
        raise Conflict(
            _("The entry to keep is not verified and the other is. Verify it first, or keep the other."),
            code="unverified",
        )
    decision.affects([keep, duplicate], Cause.BOUT_CORRECTED)
    link_titles([duplicate])
    others = [pk for pk in duplicate.profile_ids if pk != keep.fighter_id]
    if keep.opponent_id is None and len(others) == 1:
        keep.opponent_id = others[0]
    keep.from_both_sides |= duplicate.from_both_sides or duplicate.fighter_id == keep.opponent_id
    keep.save(update_fields=["opponent", "from_both_sides"])
    reason = SiteReason.ON_RECORD_TWICE
    supersede_entry(decision, duplicate, keep, reason)
    decision.announce([duplicate], Status.SUPERSEDED, reason)
    update_titles_won_in(decision, [keep])
    hide_withdrawn_names([keep] if keep.status == Status.VERIFIED else [])
    audit.record(reviewer, "entry.joined", duplicate, into=keep.pk)
    decision.finish()


@transaction.atomic
def keep_separate(reviewer: User, one: RecordEntry, other: RecordEntry) -> None:
    """Record that two entries are two real bouts, so that they are no longer listed or flagged."""
    _decision, one, other = _begin_decision(reviewer, one, other)
    record_as_separate(reviewer, [(one, other)])


def record_as_separate(reviewer: User, pairs: Iterable[EntryPair]) -> None:
    """Store and audit that each of these pairs is two bouts. The caller holds the locks."""
    for pair in pairs:
        first, second = sorted(pair, key=lambda entry: entry.pk)
        if SeparateBouts.objects.get_or_create(first=first, second=second)[1]:
            audit.record(reviewer, "entry.separated", second, other=first.pk)


def _begin_decision(
    reviewer: User, one: RecordEntry, other: RecordEntry
) -> tuple[ReviewDecision, RecordEntry, RecordEntry]:
    """Lock and reload two entries, and refuse unless they still look like one bout."""
    if one == other:
        raise Refused(_("Choose two different entries."), code="same_entry")
    decision = ReviewDecision(reviewer, [one, other], STANDING)
    fresh = {entry.pk: entry for entry in of_kind(RecordEntry, decision.submissions)}
    if not are_likely_doubles(fresh[one.pk], fresh[other.pk]):
        raise Conflict(_("These two entries do not look like one bout."), code="not_alike")
    return decision, fresh[one.pk], fresh[other.pk]
