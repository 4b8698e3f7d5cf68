"""Checks who may edit a profile and who may review it."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import reviewers
from common.errors import Conflict, Forbidden
from registry.cards.issuing import lock_profiles
from registry.models import CAREER_PARTS, Claim, Membership, Profile, Submission


def kept_profile(user: User) -> Profile | None:
    """Return the profile that this account owns or has registered, if there is one."""
    return Profile.objects.filter(Q(owner=user) | Q(registrant=user)).first()


def own_profile_ids(user: User) -> set[int]:
    """Return the ids of the profiles about which this account, as a reviewer, may decide nothing.

    They are those that it owns, has registered or claims, and those that a gym it manages has had.
    """
    kept = Profile.objects.filter(Q(owner=user) | Q(registrant=user)).values_list("pk", flat=True)
    claimed = Claim.objects.standing().filter(user=user).values_list("profile", flat=True)
    coached = Membership.objects.filter(gym__managers=user).values_list("profile", flat=True)
    return {*kept, *claimed.union(coached)}


def managed_places(user: User) -> QuerySet[Membership]:
    """Return the places of the people whose private details this account may see as their gym's manager."""
    return Membership.objects.in_force().filter(gym__managers=user)


def manages(user: User, *profile_ids: int) -> bool:
    """Return whether one of these people is on the roster of a gym that the account manages."""
    return managed_places(user).filter(profile__in=profile_ids).exists()


def is_still_reviewer(user: User) -> bool:
    """Ask the database whether the user is a reviewer.

    The role may have gone while a page was open or an upload waited.
    """
    return reviewers().filter(pk=user.pk).exists()


def require_reviewer(user: User, concerning: Iterable[int] = ()) -> None:
    """Refuse unless the user is a reviewer and none of the profiles in `concerning` is their own."""
    if not is_still_reviewer(user):
        raise Forbidden(_("Only a reviewer can do that."))
    if not own_profile_ids(user).isdisjoint(concerning):
        message = _("Nobody reviews their own career, or their own gym's. Leave this to another reviewer.")
        raise Forbidden(message, code="own_career")


def lock_profile(profile: Profile) -> Profile:
    """Lock the profile, and bring the caller's copy up to date."""
    lock_profiles([profile.pk])
    profile.refresh_from_db()
    if profile.merged_into_id:
        raise Conflict(
            _("%(name)s has been merged into another profile. Use that one.") % {"name": profile},
            code="merged",
        )
    return profile


def require_editor(user: User, profile: Profile) -> None:
    """Refuse unless the user is the profile's keeper, or a reviewer who does not claim it."""
    if profile.keeper_id == user.pk:
        return
    if not user.is_reviewer or profile.pk in own_profile_ids(user):
        raise Forbidden(_("This profile is not yours. A claim grants nothing until a reviewer approves it."))


def require_editor_or_manager(user: User, profile: Profile) -> None:
    """Refuse as `require_editor` does, but let a gym's manager act for one of its people with no account."""
    if profile.keeper_id or not manages(user, profile.pk):
        require_editor(user, profile)


def require_submitter(user: User, profile: Profile) -> None:
    """Refuse unless the user may add to this career: as its editor, or as a manager of its person's gym."""
    if profile.keeper_id != user.pk and not manages(user, profile.pk):
        require_editor(user, profile)


def is_own_submission(user: User, submission: Submission) -> bool:
    """Return whether the submission is about this account's own career, or one on its gym's roster."""
    if isinstance(submission, Claim):
        return submission.user_id == user.pk
    profile = kept_profile(user)
    if profile is not None and profile.pk in submission.profile_ids:
        return True
    return isinstance(submission, CAREER_PARTS) and manages(user, *submission.profile_ids)


def own_side(user: User, submission: Submission) -> Profile | None:
    """Return the person in a submission who is this account's own or, failing that, on its gym's roster."""
    own = kept_profile(user)
    if own and own.pk in submission.profile_ids:
        return own
    places = managed_places(user).filter(profile__in=submission.profile_ids).select_related("profile")
    people = {place.profile_id: place.profile for place in places}
    return next((people[pk] for pk in submission.profile_ids if pk in people), None)
