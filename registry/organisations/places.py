"""Starts and ends places on rosters, and moves them when profiles merge. The caller checks permission."""

from collections.abc import Iterable

from accounts.models import User
from common import audit
from registry.models import Evidence, Membership, Profile
from registry.services import files


def end_places(actor: User | None, places: Iterable[Membership]) -> None:
    """End these places, and forget whatever their gyms offered for them."""
    ended = list(places)
    for place in ended:
        forget_offer(place)
        place.status = Membership.Status.ENDED
        place.save()
    audit.record_each(actor, "roster.ended", ended)


def forget_offer(place: Membership) -> None:
    """Clear the details and photo that the gym gave for an invited person, without saving."""
    files.discard(place.offered_photo.name)
    place.offered_details, place.offered_photo = {}, ""


def delete_signed_forms(profile: Profile) -> None:
    """Take a person's signed forms off their places, and delete those that nobody else signed."""
    forms = list(Evidence.objects.filter(membership_set__profile=profile).values_list("pk", flat=True))
    Membership.evidence.through.objects.filter(membership__profile=profile).delete()
    Evidence.objects.filter(pk__in=forms, membership_set=None).delete()


def merge_places(reviewer: User, keep: Profile, duplicate: Profile) -> None:
    """Give the kept profile the duplicate's places. Call it before the profiles' owners are joined.

    A merge must not hand a gym somebody who never agreed to it, so a place that nobody has confirmed
    becomes an invitation. So does one that would reach the account on the other profile.
    """
    places = Membership.objects.filter(profile__in=[keep, duplicate])
    has_owner = bool(keep.owner_id or duplicate.owner_id)
    gyms_seen, is_joined = set(), False
    for place in sorted(places.open(), key=lambda place: (not place.confirmed_at, -place.pk)):
        if place.gym_id in gyms_seen:
            end_places(reviewer, [place])
            continue
        gyms_seen.add(place.gym_id)
        its_owner = (keep if place.profile_id == keep.pk else duplicate).owner_id
        if place.is_joined and (is_joined or not place.confirmed_at or (has_owner and not its_owner)):
            place.status, place.confirmed_at = Membership.Status.INVITED, None
            place.save()
        is_joined |= place.is_joined
    places.update(profile=keep, made_profile=False)
