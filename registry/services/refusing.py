"""A reviewer says no, or takes back a yes. The person concerned is told the reason."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from common.errors import NotFound
from registry.models import AttestedBlock, Claim, Cornering, CrewApplication, RecordEntry, Submission, Title
from registry.models.folding import search_key
from registry.models.submissions import of_kind, profile_ids_of
from registry.services.access import require_reviewer
from registry.services.claims import take_back
from registry.services.hearing import Hearing
from registry.services.validation import required_text
from registry.words import STANDING, WAITING, Cause, Result, Status

_CAUSES: dict[type[Submission], Cause] = {
    Claim: Cause.PROFILE_CHANGED,
    CrewApplication: Cause.CREW_CHANGED,
    Cornering: Cause.CREW_CHANGED,
    AttestedBlock: Cause.BLOCK_REVOKED,
    RecordEntry: Cause.BOUT_REVOKED,
    Title: Cause.TITLE_REVOKED,
}


def _checked(reason: str) -> str:
    return required_text("reason", reason, "Give a reason. The person concerned will read it.")


@transaction.atomic
def reject(reviewer: User, submissions: Iterable[Submission], reason: str) -> None:
    hearing = Hearing(reviewer, submissions, WAITING)
    hearing.decide(hearing.submissions, Status.REJECTED, _checked(reason))
    hearing.close()


@transaction.atomic
def revoke(reviewer: User, submissions: Iterable[Submission], reason: str) -> None:
    hearing = Hearing(reviewer, submissions, [Status.VERIFIED])
    _revoke(hearing, hearing.submissions, _checked(reason))
    for model, cause in _CAUSES.items():
        hearing.affects(of_kind(model, hearing.submissions), cause)
    hearing.close()


def _revoke(hearing: Hearing, submissions: list[Submission], reason: str) -> None:
    edits = RecordEntry.objects.waiting().filter(replaces__in=of_kind(RecordEntry, submissions))
    hearing.decide(list(edits), Status.SUPERSEDED, "The bout that this edits was revoked.")
    hearing.decide(submissions, Status.REVOKED, reason)
    for claim in of_kind(Claim, submissions):
        take_back(claim)


def entries_of_event(event: str, year: int) -> QuerySet[RecordEntry]:
    """Promoters reuse names, so an event is its name in one year."""
    return RecordEntry.objects.standing().filter(search_event=search_key(event), year=year).exclude(event="")


def titles_won_in(entries: Collection[RecordEntry]) -> list[Title]:
    """Those linked to these bouts, and those added by hand whose date fits no other win of their holder's."""
    titles, among = Title.objects.standing().select_related("profile").order_by("pk"), set(entries)
    years = {entry.year for entry in entries}
    found = list(titles.filter(entry__in=entries))
    for title in titles.filter(entry=None, profile__in=profile_ids_of(entries), year__in=years):
        record = RecordEntry.objects.standing().filter(year=title.year).record_of(title.profile)
        wins = {
            side.entry
            for side in record
            if side.result == Result.WIN and side.entry.date.overlaps(title.date)
        }
        if wins and wins <= among:
            found.append(title)
    return found


@transaction.atomic
def revoke_event(reviewer: User, event: str, year: int, reason: str) -> None:
    """Revoke every bout of an event and the titles won in them, and reject those still waiting."""
    require_reviewer(reviewer)
    entries = list(entries_of_event(event, year))
    if not entries:
        raise NotFound(f"No bout stands for “{event}” in {year}.", code="unknown_event")
    hearing = Hearing(reviewer, [*entries, *titles_won_in(entries)], STANDING)
    waiting = [submission for submission in hearing.submissions if submission.is_waiting]
    verified = [submission for submission in hearing.submissions if not submission.is_waiting]
    hearing.decide(waiting, Status.REJECTED, _checked(reason))
    _revoke(hearing, verified, _checked(reason))
    hearing.affects(verified, Cause.EVENT_REVOKED)
    hearing.close()
