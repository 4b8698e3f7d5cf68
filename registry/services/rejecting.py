"""Rejects waiting submissions and revokes verified ones. The person concerned is told the reason."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from common.errors import Conflict, NotFound
from registry.enums import STANDING, WAITING, Cause, SiteReason, Status
from registry.models import (
    AttestedBlock,
    Claim,
    Cornering,
    CrewApplication,
    GuardianConsent,
    ProfileChange,
    RecordEntry,
    Submission,
    Title,
)
from registry.models.search_columns import search_key
from registry.models.submissions import of_kind
from registry.services.access import require_reviewer
from registry.services.claims import take_profile_from_claimant
from registry.services.decisions import ReviewDecision
from registry.services.profile_changes import delete_photos
from registry.services.titles import link_titles, update_titles_won_in
from registry.services.validation import required_text

_CAUSES: dict[type[Submission], Cause] = {
    Claim: Cause.PROFILE_CHANGED,
    GuardianConsent: Cause.PROFILE_CHANGED,
    CrewApplication: Cause.CREW_CHANGED,
    Cornering: Cause.CREW_CHANGED,
    AttestedBlock: Cause.BLOCK_REVOKED,
    RecordEntry: Cause.BOUT_REVOKED,
    Title: Cause.TITLE_REVOKED,
}


def _required_reason(reason: str) -> str:
    return required_text("reason", reason, _("Give a reason. The person concerned will read it."))


@transaction.atomic
def reject(reviewer: User, submissions: Iterable[Submission], reason: str) -> None:
    decision = ReviewDecision(reviewer, submissions, WAITING)
    decision.set_status(decision.submissions, Status.REJECTED, _required_reason(reason))
    delete_photos(of_kind(ProfileChange, decision.submissions))
    _stop_titles_returning(decision.submissions)
    update_titles_won_in(decision, of_kind(RecordEntry, decision.submissions))
    decision.finish()


@transaction.atomic
def revoke(reviewer: User, submissions: Iterable[Submission], reason: str) -> None:
    decision = ReviewDecision(reviewer, submissions, [Status.VERIFIED])
    if of_kind(ProfileChange, decision.submissions):
        detail = _("A change to a profile cannot be revoked. Edit the profile, or moderate it.")
        raise Conflict(detail, code="wrong_status")
    _stop_titles_returning(decision.submissions)
    entries = of_kind(RecordEntry, decision.submissions)
    link_titles(entries)
    edits = _revoke(decision, decision.submissions, _required_reason(reason))
    update_titles_won_in(decision, [*entries, *edits])
    for model, cause in _CAUSES.items():
        decision.affects(of_kind(model, decision.submissions), cause)
    decision.finish()


def _revoke(decision: ReviewDecision, submissions: list[Submission], reason: str) -> list[RecordEntry]:
    """Revoke these, and return the waiting edits that fall with them."""
    edits = list(RecordEntry.objects.waiting().filter(replaces__in=of_kind(RecordEntry, submissions)))
    decision.set_status(edits, Status.SUPERSEDED, SiteReason.ORIGINAL_REVOKED)
    decision.set_status(submissions, Status.REVOKED, reason)
    for claim in of_kind(Claim, submissions):
        take_profile_from_claimant(claim)
    return edits


def _stop_titles_returning(submissions: Iterable[Submission]) -> None:
    """Mark the titles that a reviewer refused directly, so that they do not return with their wins."""
    Title.objects.filter(pk__in=[title.pk for title in of_kind(Title, submissions)]).update(
        went_with_entry=False
    )


def entries_of_event(event: str, year: int) -> QuerySet[RecordEntry]:
    """Return the standing bouts of an event. Promoters reuse names, so an event is its name in one year."""
    return RecordEntry.objects.standing().filter(search_event=search_key(event), year=year).exclude(event="")


@transaction.atomic
def revoke_event(reviewer: User, event: str, year: int, reason: str) -> None:
    """Revoke every bout of an event and the titles won in them, and reject those still waiting."""
    require_reviewer(reviewer)
    entries = list(entries_of_event(event, year))
    if not entries:
        raise NotFound(
            _("No bout stands for “%(event)s” in %(year)s.") % {"event": event, "year": year},
            code="unknown_event",
        )
    decision = ReviewDecision(reviewer, entries, STANDING)
    entries = of_kind(RecordEntry, decision.submissions)
    link_titles(entries)
    waiting = [submission for submission in decision.submissions if submission.is_waiting]
    verified = [submission for submission in decision.submissions if not submission.is_waiting]
    decision.set_status(waiting, Status.REJECTED, _required_reason(reason))
    edits = _revoke(decision, verified, _required_reason(reason))
    update_titles_won_in(decision, [*entries, *edits])
    decision.affects(verified, Cause.EVENT_REVOKED)
    decision.finish()
