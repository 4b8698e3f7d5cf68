"""Who is waiting for a reviewer, and which reviewer has them. Taking somebody only tells the others."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from common import audit
from registry.issuing import lock_profiles
from registry.models import SUBMISSIONS, Claim, Profile, Submission
from registry.services.access import require_reviewer


def is_waiting() -> Q:
    """Picks the profiles with something to decide. A bout waits under the fighter whose side it tells."""
    found = Q()
    for model in SUBMISSIONS:
        found |= Q(pk__in=model.objects.waiting().values(model.sides[0]))
    return found


@transaction.atomic
def take(reviewer: User, profiles: Iterable[Profile]) -> None:
    listed = list(profiles)
    require_reviewer(reviewer, [profile.pk for profile in listed])
    _assign(reviewer, listed, reviewer)


@transaction.atomic
def release(reviewer: User, profiles: Iterable[Profile]) -> None:
    require_reviewer(reviewer)
    _assign(reviewer, list(profiles), None)


def _assign(actor: User, profiles: list[Profile], reviewer: User | None) -> None:
    ids = [profile.pk for profile in profiles]
    lock_profiles(ids)
    Profile.objects.filter(pk__in=ids).update(reviewer=reviewer)
    audit.record_each(actor, "queue.taken" if reviewer else "queue.released", profiles)


def return_to_pool(user: User, **kwargs: object) -> None:
    Profile.objects.filter(reviewer=user).update(reviewer=None)


def release_finished(profile_ids: Collection[int]) -> None:
    taken = Profile.objects.filter(pk__in=profile_ids, reviewer__isnull=False)
    if ids := list(taken.values_list("pk", flat=True)):
        Profile.objects.filter(pk__in=ids).exclude(is_waiting()).update(reviewer=None)


def appeal_judges(submission: Submission) -> QuerySet[User]:
    """The reviewers who neither made the decision nor are concerned by it."""
    claimants = Claim.objects.standing().filter(profile__in=submission.profile_ids).values("user")
    reviewers = User.objects.filter(is_active=True, is_staff=True)
    return reviewers.exclude(pk__in=claimants).exclude(pk=submission.decided_by_id or 0)


def pass_on_appeal(submission: Submission) -> None:
    """Whoever made the decision no longer holds the person, so that another reviewer finds the appeal."""
    Profile.objects.filter(pk__in=submission.profile_ids, reviewer=submission.decided_by).update(
        reviewer=None
    )
