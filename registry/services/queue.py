"""Lists the people who are waiting for a reviewer, and records which reviewer has taken each.

Taking somebody only tells the other reviewers, and does not shut them out.
"""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Count, Min, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from accounts.models import User
from accounts.services.lookup import reviewers
from common import audit
from registry.cards.issuing import lock_profiles
from registry.enums import WAITING, Status
from registry.models import SUBMISSIONS, Claim, Membership, Mention, Profile, Submission
from registry.services.access import own_profile_ids, require_reviewer

APPEAL = "appeal"
HOLDERS = {"mine": "Mine", "pool": "In the pool", "others": "With other reviewers"}


def is_waiting() -> Q:
    """Return a filter for the profiles with a submission to decide or a mention to settle."""
    return _has_submissions() | _is_mentioned()


def _is_mentioned() -> Q:
    return Q(pk__in=Mention.objects.waiting().values("profile"))


def _has_submissions(
    models: Iterable[type[Submission]] = SUBMISSIONS, statuses: Iterable[str] = WAITING
) -> Q:
    """Return a filter for the profiles with such a submission waiting.

    A bout waits under the fighter whose side it tells.
    """
    found = Q()
    for model in models:
        found |= Q(pk__in=model.objects.waiting().filter(status__in=statuses).values(model.sides[0]))
    return found


def waiting_with(kind: str) -> Q:
    """Return a filter for the profiles with one kind of thing waiting.

    `kind` is a submission's noun, `APPEAL` or a mention's noun. Anything else matches everybody.
    """
    if kind == APPEAL:
        return _has_submissions(statuses=[Status.APPEALED])
    if kind == Mention.noun:
        return _is_mentioned()
    return _has_submissions([model for model in SUBMISSIONS if model.noun == kind])


def held_by(holder: str, reviewer: User) -> Q:
    """Return a filter for the profiles that one of `HOLDERS` has. Anything else matches everybody."""
    mine, pool = Q(reviewer=reviewer), Q(reviewer=None)
    return {"mine": mine, "pool": pool, "others": ~mine & ~pool}.get(holder, Q())


def queue_for(reviewer: User, profiles: QuerySet[Profile]) -> QuerySet[Profile]:
    """Return those of the profiles that are waiting, longest first, leaving out the reviewer's own.

    Each is annotated with `waiting_since` and the counts of what waits.
    """
    counts, oldest = {}, []
    for model in SUBMISSIONS:
        side = model.sides[0]
        theirs = model.objects.waiting().filter(**{side: OuterRef("pk")}).values(side)
        counts[f"waiting_{model.noun}"] = Subquery(theirs.annotate(count=Count("pk")).values("count"))
        first = Subquery(theirs.annotate(first=Min("submitted_at")).values("first"))
        oldest.append(Coalesce(first, Value(timezone.now())))
    mentions = Mention.objects.waiting().filter(profile=OuterRef("pk")).order_by().values("profile")
    mentioned = Coalesce(Subquery(mentions.annotate(count=Count("pk")).values("count")), 0)
    first = Subquery(mentions.annotate(first=Min("found_at")).values("first"))
    oldest.append(Coalesce(first, Value(timezone.now())))
    # Somebody whom a gym has entered is reviewed with that gym, unless they have claimed the profile.
    with_gym = Membership.objects.on_the_gyms_word().exclude(profile__claims__status__in=WAITING)
    waiting = profiles.filter(is_waiting()).exclude(pk__in=own_profile_ids(reviewer))
    waiting = waiting.exclude(pk__in=with_gym.values("profile"))
    return waiting.annotate(**counts, mention_count=mentioned, waiting_since=Least(*oldest)).order_by(
        "waiting_since", "pk"
    )


def waiting_counts(profile: Profile) -> dict[str, int]:
    """Return how many of each kind of submission wait, for a profile from `queue_for`."""
    return {model.noun: getattr(profile, f"waiting_{model.noun}") or 0 for model in SUBMISSIONS}


@transaction.atomic
def take(reviewer: User, profiles: Iterable[Profile]) -> None:
    """Put these people in the reviewer's own queue."""
    listed = list(profiles)
    require_reviewer(reviewer, [profile.pk for profile in listed])
    _assign(reviewer, listed, reviewer)


@transaction.atomic
def release(reviewer: User, profiles: Iterable[Profile]) -> None:
    """Return these people to the pool that all reviewers share."""
    require_reviewer(reviewer)
    _assign(reviewer, list(profiles), None)


def _assign(actor: User, profiles: list[Profile], reviewer: User | None) -> None:
    ids = [profile.pk for profile in profiles]
    lock_profiles(ids)
    Profile.objects.filter(pk__in=ids).update(reviewer=reviewer)
    audit.record_each(actor, "queue.taken" if reviewer else "queue.released", profiles)


def return_to_pool(user: User, **kwargs: object) -> None:
    """Release everyone who was taken by a user who is no longer a reviewer."""
    Profile.objects.filter(reviewer=user).update(reviewer=None)


def release_finished(profile_ids: Collection[int]) -> None:
    """Release those of these people who have nothing left waiting."""
    taken = Profile.objects.filter(pk__in=profile_ids, reviewer__isnull=False)
    if ids := list(taken.values_list("pk", flat=True)):
        Profile.objects.filter(pk__in=ids).exclude(is_waiting()).update(reviewer=None)


def appeal_reviewers(submission: Submission) -> QuerySet[User]:
    """Return the reviewers who may hear an appeal: they neither made the decision nor are concerned by it."""
    claimants = Claim.objects.standing().filter(profile__in=submission.profile_ids).values("user")
    return reviewers().exclude(pk__in=claimants).exclude(pk=submission.decided_by_id or 0)


def pass_on_appeal(submission: Submission) -> None:
    """Take the person from the reviewer who made the decision, so that another reviewer finds the appeal."""
    Profile.objects.filter(pk__in=submission.profile_ids, reviewer=submission.decided_by).update(
        reviewer=None
    )
