"""Takes people off a roster, at their own wish or the gym's."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from common.errors import Conflict, Forbidden
from registry.cards.issuing import lock_profiles, refresh
from registry.enums import Cause, Consent, Status
from registry.models import CAREER_PARTS, Membership, Profile
from registry.organisations import notifications
from registry.organisations.access import lock_organisation, require_gym_manager
from registry.organisations.places import delete_signed_forms, end_places
from registry.services.profile_changes import forget_changes
from registry.services.profiles import DETAILS, PRIVATE_DETAILS, drop_photo, write_details


def lock_place(place: Membership) -> Membership:
    """Lock a place's gym and then its person, and bring the caller's copy up to date."""
    lock_organisation(place.gym)
    lock_profiles([place.profile_id])
    place.refresh_from_db()
    return place


def require_open(place: Membership) -> None:
    if not place.is_open:
        raise Conflict(_("This place on the roster has ended."), code="place_ended")


def require_own_place(user: User, place: Membership) -> None:
    if place.profile.keeper_id != user.pk:
        raise Forbidden(_("This place on a roster is not yours."))


@transaction.atomic
def remove(user: User, place: Membership) -> None:
    """Let a manager take somebody off the roster, cancel an invitation or turn down a request."""
    require_gym_manager(user, lock_place(place).gym)
    require_open(place)
    if place.status != Membership.Status.INVITED:
        announce(notifications.REMOVED, place.gym, [place.profile.keeper_id])
    close_places(user, [place])


@transaction.atomic
def leave(user: User, place: Membership) -> None:
    """Let somebody with an account leave their gym, decline an invitation or take back a request."""
    require_own_place(user, lock_place(place))
    leave_locked_place(user, place)


def leave_locked_place(actor: User | None, place: Membership) -> None:
    """End a locked place at the wish of its person."""
    require_open(place)
    if place.is_joined:
        notifications.tell_managers(notifications.LEFT, place.gym)
    close_places(actor, [place])


def close_places(actor: User | None, places: Iterable[Membership]) -> None:
    """End these places. A card stays, without the gym's name, and a profile that never counted is erased."""
    places = list(places)
    profiles = lock_profiles(place.profile_id for place in places)
    joined = [place for place in places if place.is_joined]
    end_places(actor, places)
    for place in joined:
        profile = profiles[place.profile_id]
        if place.made_profile and not _is_in_use(profile):
            _erase(profile)
        elif profile.gym == place.gym.name:
            write_details(profile, {"gym": ""}, ring_names=None)
    refresh([place.profile_id for place in joined], Cause.PROFILE_CHANGED)


def _is_in_use(profile: Profile) -> bool:
    """Return whether anything but the gym's own word rests on the profile."""
    if profile.identity_verified or profile.keeper_id or profile.claims.standing().exists():
        return True
    return any(model.objects.verified().about(profile.pk).exists() for model in CAREER_PARTS)


def _erase(profile: Profile) -> None:
    for model in CAREER_PARTS:
        sent = model.objects.waiting().filter(**{model.sides[0]: profile})
        sent.update(status=Status.WITHDRAWN)
    profile.guardian_consents.all().delete()
    delete_signed_forms(profile)
    drop_photo(profile)
    forget_changes(profile.pk)
    profile.consent = Consent.WITHDRAWN
    blanks = {field: None if field in PRIVATE_DETAILS else "" for field in DETAILS}
    write_details(profile, blanks | {"name": f"Removed from a roster {profile.pk}"}, ring_names=[])
