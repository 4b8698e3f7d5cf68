"""Who is waiting for a reviewer, and which reviewer has them. Taking somebody only tells the others."""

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
from registry.models import SUBMISSIONS, Claim, Mention, Profile, Submission
from registry.services.access import own_profile_ids, require_reviewer

APPEAL = "appeal"
HOLDERS = {"mine": "Mine", "pool": "In the pool", "others": "With other reviewers"}


def is_waiting() -> Q:
    """Pick the profiles with a submission to decide, or a mention to settle."""
    return _has_submissions() | _is_mentioned()


def _is_mentioned() -> Q:
    return Q(pk__in=Mention.objects.waiting().values("profile"))


def _has_submissions(
    models: Iterable[type[Submission]] = SUBMISSIONS, statuses: Iterable[str] = WAITING
) -> Q:
    """Pick the profiles with one of these. A bout waits under the fighter whose side it tells."""
    found = Q()
    for model in models:
        found |= Q(pk__in=model.objects.waiting().filter(status__in=statuses).values(model.sides[0]))
    return found


def waiting_with(kind: str) -> Q:
    """Picks by a submission's noun, `APPEAL` or a mention's noun. Anything else picks everybody."""
    if kind == APPEAL:
        return _has_submissions(statuses=[Status.APPEALED])
    if kind == Mention.noun:
        return _is_mentioned()
    return _has_submissions([model for model in SUBMISSIONS if model.noun == kind])


def held_by(holder: str, reviewer: User) -> Q:
    """Picks by one of `HOLDERS`. Anything else picks everybody."""
    mine, pool = Q(reviewer=reviewer), Q(reviewer=None)
    return {"mine": mine, "pool": pool, "others": ~mine & ~pool}.get(holder, Q())


def queue_for(reviewer: User, profiles: QuerySet[Profile]) -> QuerySet[Profile]:
    """Whoever but the reviewer is waiting, longest first, with `waiting_since` and the counts."""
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
    waiting = profiles.filter(is_waiting()).exclude(pk__in=own_profile_ids(reviewer))
    return waiting.annotate(**counts, mention_count=mentioned, waiting_since=Least(*oldest)).order_by(
        "waiting_since", "pk"
    )


def waiting_counts(profile: Profile) -> dict[str, int]:
    """How many of each kind of submission wait, for a profile from `queue_for`."""
    return {model.noun: getattr(profile, f"waiting_{model.noun}") or 0 for model in SUBMISSIONS}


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


def appeal_reviewers(submission: Submission) -> QuerySet[User]:
    """The reviewers who neither made the decision nor are concerned by it."""
    claimants = Claim.objects.standing().filter(profile__in=submission.profile_ids).values("user")
    return reviewers().exclude(pk__in=claimants).exclude(pk=submission.decided_by_id or 0)


def pass_on_appeal(submission: Submission) -> None:
    """Whoever made the decision no longer holds the person, so that another reviewer finds the appeal."""
    Profile.objects.filter(pk__in=submission.profile_ids, reviewer=submission.decided_by).update(
        reviewer=None
    )
