"""Holds the steps that every decision by a reviewer shares: locking, checking, auditing and notifying."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import Item, announce_all, announce_quietly
from common import audit
from common.background import queue_after_commit
from common.errors import Conflict, Forbidden, Refused
from registry import notifications
from registry.cards.issuing import BATCH_SIZE, lock_profiles, mark_stale, refresh
from registry.cards.rises import RECENT
from registry.enums import BoutKind, Cause, Status, status_in_a_sentence
from registry.matching.opponent_entries import possible_opponents
from registry.models import SUBMISSIONS, Claim, Profile, RecordEntry, Submission
from registry.models.submissions import of_kind, profile_ids_of
from registry.organisations.notifications import tell_gyms_of_decision
from registry.services.access import require_reviewer
from registry.services.queue import appeal_reviewers, release_finished
from registry.tasks import refresh_cards

MOST_AT_ONCE = 5000


def too_many_at_once() -> Refused:
    return Refused(
        _("Decide %(most)s or fewer at a time.") % {"most": f"{MOST_AT_ONCE:,}"}, code="too_many_at_once"
    )


class ReviewDecision:
    """One reviewer's decision on some submissions. Use it in a transaction.

    Making one locks the people concerned, reloads the submissions into `submissions`, and refuses if the
    reviewer may not decide them or any has a status that is not `expected`. Call `finish` last.
    """

    def __init__(self, reviewer: User, submissions: Iterable[Submission], expected: Collection[str]) -> None:
        self.reviewer = reviewer
        self._to_announce: defaultdict[tuple[Status, str], list[Submission]] = defaultdict(list)
        self._causes: dict[int, Cause] = {}
        self._verified_entries: list[RecordEntry] = []
        given = list(submissions)
        if len(given) > MOST_AT_ONCE:
            raise too_many_at_once()
        opponents = possible_opponents(of_kind(RecordEntry, given))
        locked = lock_profiles(profile_ids_of(given).union(*opponents.values()))
        self.submissions: list[Submission] = [
            fresh
            for model in SUBMISSIONS
            for fresh in model.objects.live()
            .filter(pk__in=[submission.pk for submission in of_kind(model, given)])
            .order_by("pk")
        ]
        concerned = profile_ids_of(self.submissions)
        self._authorise(concerned)
        if len(self.submissions) != len(set(given)) or not concerned <= locked.keys():
            raise Conflict(_("Some of these have changed since you looked. Look again."))
        for submission in self.submissions:
            self._check(submission, expected)

    def _authorise(self, concerned: Collection[int]) -> None:
        require_reviewer(self.reviewer, concerned)

    def _check(self, submission: Submission, expected: Collection[str]) -> None:
        if submission.status not in expected:
            now = status_in_a_sentence(submission.status)
            raise Conflict(
                _("“%(submission)s” is %(status)s, so nothing was changed.")
                % {"submission": submission, "status": now},
                code="wrong_status",
            )
        is_own_decision = (
            submission.status == Status.APPEALED and submission.decided_by_id == self.reviewer.pk
        )
        if is_own_decision and appeal_reviewers(submission).exists():
            raise Forbidden(
                _("“%(submission)s” is an appeal against your decision. Leave it to another reviewer.")
                % {"submission": submission},
                code="own_decision",
            )

    def set_status(self, submissions: Sequence[Submission], status: Status, reason: str = "") -> None:
        """Store and audit the submissions' new status. Unless it is "superseded", announce it too."""
        for model in SUBMISSIONS:
            if rows := of_kind(model, submissions):
                model.objects.filter(pk__in=[row.pk for row in rows]).update(
                    status=status, reason=reason, decided_by=self.reviewer, decided_at=timezone.now()
                )
                audit.record_each(self.reviewer, f"{model.noun}.{status}", rows, reason=reason)
        for submission in submissions:
            submission.status = status
        if status is Status.VERIFIED:
            self._verified_entries += of_kind(RecordEntry, submissions)
        if status is not Status.SUPERSEDED:
            self.announce(submissions, status, reason)

    def announce(self, submissions: Sequence[Submission], status: Status, reason: str = "") -> None:
        """Have `finish` notify the people concerned that these submissions have this status.

        Those with different reasons are told of separately.
        """
        self._to_announce[status, reason].extend(submissions)

    def affects(self, submissions: Iterable[Submission], cause: Cause) -> None:
        """Have `finish` recompute the cards of the people in these submissions, for this cause."""
        self.affects_people(profile_ids_of(submissions), cause)

    def affects_people(self, profile_ids: Iterable[int], cause: Cause) -> None:
        self._causes |= dict.fromkeys(profile_ids, cause)

    def finish(self) -> None:
        """Notify the people concerned, and recompute their cards."""
        for (status, _reason), submissions in self._to_announce.items():
            _notify_people(submissions, status)
        tell_gyms_of_decision(profile_ids_of(self.submissions))
        release_finished(profile_ids_of(self.submissions))
        _refresh_cards_now_or_later(self._causes)
        announce_recent_results(self._verified_entries)


def announce_recent_results(entries: Iterable[RecordEntry]) -> None:
    """Announce the contests that have just been fought. An old career that is verified now is no news."""
    today = timezone.localdate()
    contests = (entry for entry in entries if entry.kind == BoutKind.CONTEST)
    recent = (entry for entry in contests if today - RECENT <= entry.date.earliest <= today)
    announce_quietly(notifications.FOUGHT, ((entry, {}) for entry in recent))


def _refresh_cards_now_or_later(causes: dict[int, Cause]) -> None:
    """Recompute these people's cards at once or, if that would hold up other requests, in the worker."""
    for cause in set(causes.values()):
        mark_stale(Profile.objects.filter(pk__in=[pk for pk in causes if causes[pk] is cause]), cause)
    if len(causes) > BATCH_SIZE:
        queue_after_commit(refresh_cards)
    elif causes:
        refresh(causes)


def _notify_people(submissions: Sequence[Submission], status: Status) -> None:
    """Send each person one notification, however many of their submissions were decided."""
    profiles = Profile.objects.filter(pk__in=profile_ids_of(submissions)).exclude(owner=None, registrant=None)
    keepers = {profile.pk: profile.keeper_id for profile in profiles}
    by_user: defaultdict[int, list[Submission]] = defaultdict(list)
    for submission in submissions:
        people = (
            [submission.user_id]
            if isinstance(submission, Claim)
            else map(keepers.get, submission.profile_ids)
        )
        for user_id in filter(None, people):
            by_user[user_id].append(submission)
    announce_all(
        Item(
            notifications.DECIDED[type(theirs[0])], theirs[0], [pk], {"status": status, "count": len(theirs)}
        )
        for pk, theirs in by_user.items()
    )
