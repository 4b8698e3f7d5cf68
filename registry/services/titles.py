"""Takes a title away when the win that earned it falls, and gives it back when the win returns."""

from collections.abc import Collection

from common import audit
from registry.careers.title_wins import has_lost_its_win, is_win_for, wins_of_titles
from registry.enums import STANDING, Cause, SiteReason, Status
from registry.models import RecordEntry, Title
from registry.models.search_columns import search_key
from registry.services.decisions import ReviewDecision


def link_titles(entries: Collection[RecordEntry]) -> None:
    """Link the titles added by hand to these wins. Call it before the wins change, while the dates fit."""
    for title, wins in wins_of_titles(entries).items():
        if title.entry_id is None:
            Title.objects.filter(pk=title.pk).update(entry=wins[-1])


def update_titles_won_in(decision: ReviewDecision, entries: Collection[RecordEntry]) -> None:
    """Take away the titles linked to these bouts that are no longer wins, and return those that are again.

    The holders fought in the bouts, so the decision has already locked them.
    """
    linked = Title.objects.live().filter(entry__in=[entry.pk for entry in entries]).order_by("pk")
    lost, regained = [], []
    for title in linked.select_related("entry__fighter", "entry__opponent"):
        if not has_lost_its_win(title):
            if title.went_with_entry and title.entry and title.entry.status == Status.VERIFIED:
                regained.append(title)
        elif title.status in STANDING and not _move_to_double(title):
            lost.append(title)
    if not (lost or regained):
        return
    reason = SiteReason.WIN_FELL
    waiting, verified = [t for t in lost if t.is_waiting], [t for t in lost if not t.is_waiting]
    decision.set_status(waiting, Status.REJECTED, reason)
    decision.set_status(verified, Status.REVOKED, reason)
    # A verified title may be linked to a bout that was still waiting, and so changes no card by itself.
    decision.affects(
        [t for t in verified if t.entry and t.entry.status == Status.REJECTED], Cause.TITLE_REVOKED
    )
    Title.objects.filter(pk__in=[title.pk for title in lost]).update(went_with_entry=True)
    reopened = [title for title in regained if title.status == Status.REJECTED]
    decision.set_status([title for title in regained if title.status == Status.REVOKED], Status.VERIFIED)
    Title.objects.filter(pk__in=[title.pk for title in reopened]).update(
        status=Status.PENDING, reason="", decided_by=None, decided_at=None
    )
    audit.record_each(decision.reviewer, "title.reopened", reopened)
    Title.objects.filter(pk__in=[title.pk for title in regained]).update(went_with_entry=False)


def _move_to_double(title: Title) -> bool:
    """Link the title to another verified entry of the same win, if the record has one."""
    assert title.entry is not None
    entry, holder = title.entry, title.profile_id
    # Two wins of one year, or over unknown opponents, may well be two bouts.
    if not (is_win_for(entry, holder) and entry.day and (entry.opponent_id or entry.opponent_name)):
        return False
    opponent = search_key(entry.seen_by(holder).opponent_name)
    that_day = RecordEntry.objects.verified().filter(year=entry.year, month=entry.month, day=entry.day)
    for side in that_day.record_of(title.profile):
        if is_win_for(side.entry, holder) and search_key(side.opponent_name) == opponent:
            Title.objects.filter(pk=title.pk).update(entry=side.entry)
            return True
    return False
