"""Verifies submissions, corrects a title's level, and links a bout to its opponent's profile."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Conflict, Refused
from games.trading.enums import CrewRole
from registry import notifications
from registry.cards.issuing import lock_profiles
from registry.careers.title_wins import has_lost_its_win, is_win_for
from registry.enums import STANDING, WAITING, BoutKind, Cause, SiteReason, Status, TitleLevel
from registry.matching.duplicates import refuse_doubling_link
from registry.matching.opponent_entries import agree, opponent_entries_of, same_bouts
from registry.matching.show_entries import show_entries_like
from registry.models import (
    AttestedBlock,
    Claim,
    Cornering,
    CrewApplication,
    GuardianConsent,
    Profile,
    ProfileChange,
    RecordEntry,
    Submission,
    Title,
)
from registry.models.profiles import RETIRED_FIGHTER
from registry.models.submissions import of_kind, profile_ids_of
from registry.services.access import require_reviewer
from registry.services.claims import give_profile_to_claimant
from registry.services.decisions import ReviewDecision
from registry.services.guardians import accept_guardian_consent
from registry.services.mentions import hide_withdrawn_names
from registry.services.profiles import accept_change
from registry.services.submitting import check_other_person
from registry.services.titles import link_titles, update_titles_won_in
from registry.shows.joined_entries import follow_replacement

_RECLASSIFIED: dict[str, Cause] = {
    BoutKind.EXHIBITION: Cause.NOW_EXHIBITION,
    BoutKind.WALKOVER: Cause.NOW_WALKOVER,
    BoutKind.CANCELLED: Cause.NOW_CANCELLED,
}


@transaction.atomic
def verify(
    reviewer: User,
    submissions: Iterable[Submission],
    *,
    levels: Mapping[int, str] | None = None,
    roles: Mapping[int, str] | None = None,
    separate_bouts: bool = False,
) -> None:
    """Verify submissions of any kinds, all or none. Verifying a claim approves it.

    `levels` gives each title's level by its id, and `roles` overrules the role in a crew application.
    A bout that the opponent also submitted becomes one entry on both records, unless `separate_bouts`.
    """
    decision = ReviewDecision(reviewer, submissions, WAITING)
    for claim in of_kind(Claim, decision.submissions):
        _approve_claim(decision, claim)
    for consent in of_kind(GuardianConsent, decision.submissions):
        _verify_guardian(decision, consent)
    changes = of_kind(ProfileChange, decision.submissions)
    for change in changes:
        accept_change(reviewer, change)
    _mark_verified(decision, changes, Cause.PROFILE_CHANGED)
    for application in of_kind(CrewApplication, decision.submissions):
        _verify_role(decision, application, (roles or {}).get(application.pk) or application.role)
    _mark_verified(decision, of_kind(Cornering, decision.submissions), Cause.CREW_CHANGED)
    _mark_verified(decision, of_kind(AttestedBlock, decision.submissions), Cause.BLOCK_VERIFIED)
    entries = of_kind(RecordEntry, decision.submissions)
    _verify_bouts(decision, [entry for entry in entries if not entry.is_edit], separate_bouts)
    for entry in entries:
        if entry.is_edit and entry.replaces and entry.is_waiting:
            _verify_edit(decision, entry, entry.replaces)
    for title in of_kind(Title, decision.submissions):
        _verify_title(decision, title, (levels or {}).get(title.pk) or title.level)
    update_titles_won_in(decision, entries)
    hide_withdrawn_names(row for row in decision.submissions if row.status == Status.VERIFIED)
    decision.finish()


@transaction.atomic
def change_title_level(reviewer: User, title: Title, level: str) -> None:
    """Correct the level of a verified title."""
    decision = ReviewDecision(reviewer, [title], [Status.VERIFIED])
    _set_level(decision, title, level)
    announce(notifications.TITLE_LEVEL_CHANGED, title, [title.profile.keeper_id], level=level)
    decision.affects([title], Cause.TITLE_CORRECTED)
    decision.finish()


def _mark_verified(decision: ReviewDecision, submissions: Iterable[Submission], cause: Cause) -> None:
    listed = list(submissions)
    decision.set_status(listed, Status.VERIFIED)
    decision.affects(listed, cause)


def _approve_claim(decision: ReviewDecision, claim: Claim) -> None:
    give_profile_to_claimant(claim)
    _mark_verified(decision, [claim], Cause.PROFILE_CHANGED)
    rivals = Claim.objects.filter(profile=claim.profile_id, status=Status.PENDING)
    decision.set_status(list(rivals), Status.REJECTED, SiteReason.ANOTHER_ACCOUNT)


def _verify_guardian(decision: ReviewDecision, consent: GuardianConsent) -> None:
    earlier = GuardianConsent.objects.verified().filter(profile=consent.profile_id)
    decision.set_status(list(earlier), Status.SUPERSEDED, SiteReason.LATER_CONSENT)
    accept_guardian_consent(consent)
    _mark_verified(decision, [consent], Cause.PROFILE_CHANGED)


def _verify_role(decision: ReviewDecision, application: CrewApplication, role: str) -> None:
    if role not in list(CrewRole):
        raise Refused.about("role", _("“%(role)s” is not a crew role.") % {"role": role})
    earlier = CrewApplication.objects.verified().filter(profile=application.profile_id)
    decision.set_status(list(earlier), Status.SUPERSEDED, SiteReason.LATER_ROLE)
    application.role = role
    application.save(update_fields=["role"])
    _mark_verified(decision, [application], Cause.CREW_CHANGED)


def _verify_title(decision: ReviewDecision, title: Title, level: str) -> None:
    title.refresh_from_db(fields=["entry"])
    if has_lost_its_win(title):
        message = _(
            "The win in which “%(title)s” was won no longer stands. Verify that bout first or, "
            "if the title was won in another, reject it and add it again."
        )
        raise Conflict(message % {"title": title}, code="win_gone")
    _set_level(decision, title, level)
    _mark_verified(decision, [title], Cause.TITLE_VERIFIED)


def _set_level(decision: ReviewDecision, title: Title, level: str) -> None:
    if level not in TitleLevel.values:
        raise Refused.about(
            "level",
            _("Choose the level of “%(title)s”. Its name does not decide it.") % {"title": title},
            "no_level",
        )
    Title.objects.filter(pk=title.pk).update(level=level)
    audit.record(decision.reviewer, "title.levelled", title, level=level)


def _verify_edit(decision: ReviewDecision, edit: RecordEntry, old: RecordEntry) -> None:
    if old.status != Status.VERIFIED or edit.fighter_id not in old.profile_ids:
        raise Conflict(
            _("“%(bout)s” is an edit of a bout that has since changed. Reject it.") % {"bout": edit},
            code="stale_edit",
        )
    require_reviewer(decision.reviewer, old.profile_ids)
    edit.opponent, edit.from_both_sides = old.seen_by(edit.fighter_id).opponent, old.from_both_sides
    edit.save(update_fields=["opponent", "from_both_sides"])
    if edit.date != old.date or any(is_win_for(old, pk) != is_win_for(edit, pk) for pk in old.profile_ids):
        link_titles([old])
    supersede_entry(decision, old, edit, SiteReason.EDIT_VERIFIED)
    cause = _RECLASSIFIED.get(edit.kind) if edit.kind != old.kind else None
    _mark_verified(decision, [edit], cause or Cause.BOUT_CORRECTED)


def _verify_bouts(decision: ReviewDecision, entries: list[RecordEntry], separate: bool) -> None:
    if not separate:
        _join_show_entries(decision, entries)
    mirrors = {} if separate else opponent_entries_of([entry for entry in entries if entry.is_waiting])
    _join_opponent_entries(decision, mirrors)
    _mark_verified(decision, [entry for entry in entries if entry.is_waiting], Cause.BOUT_VERIFIED)


def _join_show_entries(decision: ReviewDecision, entries: list[RecordEntry]) -> None:
    """Join each entry to a show's account of the same bout, and refuse to verify a contradiction of one."""
    for pair in show_entries_like(entries):
        if not pair.agrees or pair.our_facts.kind != pair.their_facts.kind:
            message = _(
                "“%(bout)s” contradicts the results of its show. Reject it, have the show corrected, "
                "or verify it as a separate bout."
            )
            raise Conflict(message % {"bout": pair.ours}, code="disputed")
        reason = SiteReason.IN_ITS_SHOW
        supersede_entry(decision, pair.ours, pair.theirs, reason, vouched_for=True)
        decision.announce([pair.ours], Status.VERIFIED)


def _join_opponent_entries(decision: ReviewDecision, mirrors: dict[RecordEntry, list[RecordEntry]]) -> None:
    """Make one entry of each bout that both fighters tell of, and refuse to verify a contradiction."""
    if not any(mirrors.values()):
        return
    distinct = {id(others): others for others in mirrors.values()}.values()
    require_reviewer(decision.reviewer, profile_ids_of(m for others in distinct for m in others))
    for entry, mirror in same_bouts(mirrors):
        kept, spare = (mirror, entry) if mirror.status == Status.VERIFIED else (entry, mirror)
        kept.opponent_id, kept.from_both_sides = spare.fighter_id, True
        kept.save(update_fields=["opponent", "from_both_sides"])
        reason = SiteReason.FROM_BOTH_FIGHTERS
        supersede_entry(decision, spare, kept, reason, vouched_for=True)
        decision.affects([kept], Cause.BOUT_VERIFIED)
        if kept is mirror:
            decision.announce([spare], Status.VERIFIED)
    for entry, others in mirrors.items():
        if entry.status not in STANDING or entry.from_both_sides:
            continue
        left = [other for other in others if other.status in STANDING and not other.from_both_sides]
        disputing = [other for other in left if not agree(entry, other)]
        if not disputing:
            continue
        if any(other.status == Status.VERIFIED or other in mirrors for other in disputing):
            raise Conflict(
                _(
                    "“%(bout)s” contradicts the opponent's account of it. "
                    "Reject or revoke one of the two, or verify it as a separate bout."
                )
                % {"bout": entry},
                code="disputed",
            )
        if len({other.fighter_id for other in left}) == 1:
            entry.opponent_id = left[0].fighter_id
            entry.save(update_fields=["opponent"])


def supersede_entry(
    decision: ReviewDecision, spare: RecordEntry, kept: RecordEntry, reason: str, *, vouched_for: bool = False
) -> None:
    """Replace one entry with another of the same bout, which inherits its evidence, titles and notes.

    `vouched_for` says that the reviewer is verifying the spare one.
    """
    follow_replacement(spare, kept, decision.reviewer if vouched_for else None)
    if spare.fighter_id == kept.opponent_id:
        kept.opponents_entry = spare
    elif spare.opponents_entry_id and not kept.opponents_entry_id:
        kept.opponents_entry_id = spare.opponents_entry_id
    kept.save(update_fields=["opponents_entry"])
    kept.evidence.add(*spare.evidence.all())
    spare.titles.update(entry=kept)
    decision.set_status([spare, *spare.edits.waiting().exclude(pk=kept.pk)], Status.SUPERSEDED, reason)


@transaction.atomic
def link_opponent(
    reviewer: User, entry: RecordEntry, opponent: Profile | None, *, separate_bouts: bool = False
) -> None:
    """Say who the opponent was, which puts the bout on their record too. None takes it off again."""
    lock_profiles([*entry.profile_ids, *([opponent.pk] if opponent else [])])
    decision = ReviewDecision(reviewer, [entry], STANDING)
    (entry,) = of_kind(RecordEntry, decision.submissions)
    if entry.opponent == opponent:
        return
    if opponent:
        require_reviewer(reviewer, [opponent.pk])
        check_other_person("opponent", entry.fighter, opponent)
        if not separate_bouts:
            refuse_doubling_link(entry, opponent)
    decision.affects([entry], Cause.BOUT_CORRECTED)
    was = entry.opponent
    if was and is_win_for(entry, was.pk):
        link_titles([entry])
    if opponent and entry.opponent_name == RETIRED_FIGHTER:
        entry.opponent_name = ""
        entry.mentions.waiting().filter(typed__has_key="opponent_name").delete()
    entry.opponent_name = entry.opponent_name or str(was or "")
    entry.opponent, entry.from_both_sides = opponent, False
    entry.save(update_fields=["opponent_name", "opponent", "from_both_sides"])
    audit.record(reviewer, "entry.linked", entry, opponent=entry.opponent_id, before=was and was.pk)
    update_titles_won_in(decision, [entry])
    hide_withdrawn_names([entry])
    decision.affects([entry], Cause.BOUT_CORRECTED)
    if opponent and entry.status == Status.VERIFIED and not separate_bouts:
        _join_opponent_entries(decision, opponent_entries_of([entry]))
    decision.finish()
