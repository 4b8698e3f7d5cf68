"""Checks who may edit a profile and who may review it."""

from collections.abc import Iterable

from django.db.models import Q

from accounts.models import User
from accounts.services.lookup import reviewers
from common.errors import Conflict, Forbidden
from registry.cards.issuing import lock_profiles
from registry.models import Claim, Profile, Submission


def kept_profile(user: User) -> Profile | None:
    """Return the profile that this account owns or has registered, if there is one."""
    return Profile.objects.filter(Q(owner=user) | Q(registrant=user)).first()


def own_profile_ids(user: User) -> set[int]:
    """Return the ids of the profiles that this account owns, has registered or claims.

    As a reviewer, it may decide nothing about them.
    """
    kept = Profile.objects.filter(Q(owner=user) | Q(registrant=user)).values_list("pk", flat=True)
    return {*kept, *Claim.objects.standing().filter(user=user).values_list("profile", flat=True)}


def is_still_reviewer(user: User) -> bool:
    """Ask the database whether the user is a reviewer.

    The role may have gone while a page was open or an upload waited.
    """
    return reviewers().filter(pk=user.pk).exists()


def require_reviewer(user: User, concerning: Iterable[int] = ()) -> None:
    """Refuse unless the user is a reviewer and none of the profiles in `concerning` is their own."""
    if not is_still_reviewer(user):
        raise Forbidden("Only a reviewer can do that.")
    if not own_profile_ids(user).isdisjoint(concerning):
        raise Forbidden("Nobody reviews their own career. Leave this to another reviewer.", code="own_career")


def lock_profile(profile: Profile) -> Profile:
    """Lock the profile, and bring the caller's copy up to date."""
    lock_profiles([profile.pk])
    profile.refresh_from_db()
    if profile.merged_into_id:
        raise Conflict(f"{profile} has been merged into another profile. Use that one.", code="merged")
    return profile


def require_editor(user: User, profile: Profile) -> None:
    """Refuse unless the user is the profile's keeper, or a reviewer who does not claim it."""
    if profile.keeper_id == user.pk:
        return
    if not user.is_reviewer or profile.pk in own_profile_ids(user):
        raise Forbidden("This profile is not yours. A claim grants nothing until a reviewer approves it.")


def is_own_submission(user: User, submission: Submission) -> bool:
    """Return whether the submission is about this account's own career."""
    if isinstance(submission, Claim):
        return submission.user_id == user.pk
    profile = kept_profile(user)
    return profile is not None and profile.pk in submission.profile_ids
