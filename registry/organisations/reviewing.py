"""Lets a reviewer verify a gym or promoter, and with it everybody on its roster who has consented."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Conflict, Refused
from registry.cards.issuing import lock_profiles, refresh
from registry.enums import WAITING, Cause, Status
from registry.models import (
    AttestedBlock,
    Cornering,
    CrewApplication,
    GuardianConsent,
    Membership,
    Organisation,
    RecordEntry,
    Submission,
)
from registry.models.submissions import of_kind
from registry.organisations import notifications
from registry.organisations.access import lock_organisation, require_outside_reviewer
from registry.organisations.rosters import join
from registry.review.submission_details import for_display
from registry.review.versions import digest, profile_version
from registry.services.access import require_reviewer
from registry.services.profiles import give_consent
from registry.services.rejecting import reject
from registry.services.validation import required_text
from registry.services.verifying import verify

PEOPLE_A_REVIEW = 100
# A title needs its level chosen, so it follows in the person's own dossier.
_DECIDED_TOGETHER = (GuardianConsent, AttestedBlock, RecordEntry, CrewApplication, Cornering)


class Candidate(NamedTuple):
    """Somebody whose consent waits for a reviewer, with all that confirming it would verify."""

    place: Membership
    submissions: list[Submission]

    @property
    def version(self) -> str:
        """Return a digest of what a reviewer is shown, so that a later change by the gym is noticed."""
        place, sent = self.place, [(each.noun, each.pk) for each in self.submissions]
        return digest(profile_version(place.profile), place.offered_details, place.consented_at, sent)


def version_of(organisation: Organisation) -> str:
    """Return a digest of the details that a reviewer vouches for by verifying the organisation."""
    return digest(organisation.name, organisation.website)


def waiting_for(reviewer: User) -> QuerySet[Organisation]:
    """Return the organisations that wait for this reviewer, oldest first, each with `consents_waiting`."""
    consents = Membership.objects.for_review().filter(gym__status=Status.VERIFIED)
    waiting = Organisation.objects.filter(Q(status__in=WAITING) | Q(pk__in=consents.values("gym")))
    return with_counts(waiting.exclude(pk__in=reviewer.organisations.all())).order_by("submitted_at", "pk")


def with_counts(organisations: QuerySet[Organisation]) -> QuerySet[Organisation]:
    waiting = Q(memberships__in=Membership.objects.for_review())
    return organisations.annotate(consents_waiting=Count("memberships", filter=waiting))


def candidates_of(gym: Organisation, place_ids: Collection[int] | None = None) -> list[Candidate]:
    """Return the first of those whose consent waits, or those of them with these ids."""
    waiting = gym.memberships.for_review().select_related("profile").prefetch_related("evidence")
    if place_ids is not None:
        waiting = waiting.filter(pk__in=place_ids)
    places = list(waiting.order_by("profile__search_name", "pk")[:PEOPLE_A_REVIEW])
    joined = [place.profile_id for place in places if place.is_joined]
    sent = defaultdict(list)
    for model in _DECIDED_TOGETHER if joined else ():
        side = model.sides[0]
        rows = model.objects.live().filter(status=Status.PENDING, **{f"{side}__in": joined})
        for row in for_display(rows.order_by("pk")):
            sent[getattr(row, f"{side}_id")].append(row)
    return [Candidate(place, sent[place.profile_id]) for place in places]


@transaction.atomic
def approve(reviewer: User, organisation: Organisation, version: str, people: Mapping[int, str]) -> None:
    """Verify the organisation if it waits, and these people: their identity, consent and waiting records.

    `people` gives the `version` that the reviewer saw of each, by the id of their place.
    """
    require_outside_reviewer(reviewer, lock_organisation(organisation))
    if version != version_of(organisation):
        raise Conflict(
            _("Its name or website has changed since you looked. Look again."), code="stale_review"
        )
    if organisation.status in WAITING:
        _set_status(reviewer, organisation, Status.VERIFIED)
        invited = organisation.memberships.filter(status=Membership.Status.INVITED)
        announce(notifications.INVITED, organisation, [place.profile.keeper_id for place in invited])
    elif not (organisation.is_verified and people):
        raise Conflict(_("Nothing that waits was chosen."), code="wrong_status")
    candidates = _locked_candidates(reviewer, organisation, people)
    for candidate in candidates:
        if candidate.version != people[candidate.place.pk]:
            message = _("What the gym says of %(name)s has changed since you looked. Look again.")
            raise Conflict(message % {"name": candidate.place.profile}, code="stale_review")
        _confirm(reviewer, candidate)
    if submissions := [each for candidate in candidates for each in candidate.submissions]:
        verify(reviewer, submissions)
    refresh([candidate.place.profile_id for candidate in candidates], Cause.PROFILE_CHANGED)
    if candidates:
        notifications.tell_managers(notifications.REVIEWED, organisation)


def _locked_candidates(reviewer: User, gym: Organisation, place_ids: Collection[int]) -> list[Candidate]:
    profile_ids = list(gym.memberships.filter(pk__in=place_ids).values_list("profile", flat=True))
    lock_profiles(profile_ids)
    require_reviewer(reviewer, profile_ids)
    candidates = candidates_of(gym, place_ids)
    if len(candidates) != len(set(place_ids)):
        raise Conflict(_("Some of these people are not waiting any more. Look again."), code="stale_review")
    return candidates


def _confirm(reviewer: User, candidate: Candidate) -> None:
    place, profile = candidate.place, candidate.place.profile
    has_guardian = (
        of_kind(GuardianConsent, candidate.submissions) or profile.guardian_consents.verified().exists()
    )
    if profile.needs_guardian and not has_guardian:
        message = _("%(name)s is under 18, and no guardian's consent stands. Send it back.")
        raise Conflict(message % {"name": profile}, code="needs_guardian")
    if not profile.identity_verified:
        audit.record(reviewer, "identity.verified", profile)
    profile.identity_verified = True
    join(reviewer, place)
    if not profile.needs_guardian:
        give_consent(reviewer, profile)


@transaction.atomic
def send_back(reviewer: User, gym: Organisation, place_ids: Sequence[int], reason: str) -> None:
    """Refuse these people's consents, so that the gym must collect them again. Their records wait."""
    require_outside_reviewer(reviewer, lock_organisation(gym))
    reason = _required_reason(reason)
    candidates = _locked_candidates(reviewer, gym, place_ids)
    if not candidates:
        raise Refused.about("people", _("Tick at least one first."))
    for place, submissions in candidates:
        if guardians := of_kind(GuardianConsent, submissions):
            reject(reviewer, guardians, reason)
        place.consent_by, place.consented_at, place.reason = "", None, reason
        place.save()
    audit.record_each(reviewer, "roster.sent_back", [each.place for each in candidates], reason=reason)
    notifications.tell_managers(notifications.SENT_BACK, gym)


@transaction.atomic
def turn_down(reviewer: User, organisation: Organisation, reason: str) -> None:
    """Reject an organisation that waits, or revoke a verified one. Its managers lose sight of its roster.

    What reviewers verified about its people stands, and so do their cards.
    """
    require_outside_reviewer(reviewer, lock_organisation(organisation))
    if not (organisation.is_verified or organisation.status in WAITING):
        raise Conflict(_("It has been turned down or closed already."), code="wrong_status")
    status = Status.REVOKED if organisation.is_verified else Status.REJECTED
    _set_status(reviewer, organisation, status, _required_reason(reason))


def _required_reason(reason: str) -> str:
    return required_text("reason", reason, _("Give a reason. Its managers will read it."))


def _set_status(reviewer: User, organisation: Organisation, status: Status, reason: str = "") -> None:
    organisation.status, organisation.reason = status, reason
    organisation.save()
    audit.record_each(reviewer, f"organisation.{status}", [organisation], reason=reason)
    news = notifications.VERIFIED if organisation.is_verified else notifications.TURNED_DOWN
    notifications.tell_managers(news, organisation)
