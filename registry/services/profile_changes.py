"""Holds a new photo, name or gym for review. Otherwise a verified card could be made to show anything."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from accounts.models import User
from common import audit
from registry.enums import Status
from registry.models import Evidence, Profile, ProfileChange
from registry.services.access import manages
from registry.services.evidence import NewEvidence, store_evidence

REVIEWED_DETAILS = ("name", "native_name", "nickname", "gym")


def must_wait(user: User, profile: Profile) -> bool:
    """Return whether this editor's changes wait for review.

    They do once anything about the person is verified, even while the profile is out of view, since its
    keeper could otherwise withdraw consent, edit it, and consent again.
    """
    return profile.is_proven and (
        not user.is_reviewer or profile.keeper_id == user.pk or manages(user, profile.pk)
    )


def waiting_details(profile: Profile) -> dict[str, Any]:
    """Return the values that wait for review, by field. After a merge they may be in two changes."""
    waiting = profile.changes.waiting().order_by("pk").values_list("details", flat=True)
    return {field: value for details in waiting for field, value in details.items()}


def waiting_photo(profile: Profile) -> Evidence | None:
    change = profile.changes.waiting().exclude(photo=None).select_related("photo").order_by("pk").last()
    return change.photo if change else None


def as_edited(user: User, profile: Profile) -> Profile:
    """Return a copy of the profile with what waits for review written in, for its editor's forms and API.

    Sending back what was read then changes nothing. The copy is never to be saved.
    """
    edited = copy(profile)
    if must_wait(user, profile):
        waiting = waiting_details(profile)
        edited.waiting_ring_names = waiting.pop("ring_names", None)
        for field, value in waiting.items():
            setattr(edited, field, value)
    return edited


def hold_details(user: User, profile: Profile, details: Mapping[str, Any]) -> None:
    """Make these checked values all that waits for a locked profile, apart from a photo."""
    if details == waiting_details(profile):
        return
    # A new row, so that a reviewer who has the old one open cannot verify what they have not read.
    profile.changes.waiting().exclude(details={}).update(status=Status.SUPERSEDED)
    if details:
        change = profile.changes.create(details=details, submitted_by=user)
        audit.record(user, "change.submitted", change, profile=profile.pk, fields=sorted(details))


def hold_photo(user: User, profile: Profile, prepared: bytes) -> None:
    """Make a prepared photo wait for a locked profile, in place of any that was waiting."""
    drop_waiting_photo(profile)
    change = profile.changes.create(submitted_by=user)
    (change.photo,) = store_evidence(user, change, [NewEvidence(data=prepared, content_type="image/jpeg")])
    change.save(update_fields=["photo"])
    audit.record(user, "change.submitted", change, profile=profile.pk, fields=["photo"])


def drop_waiting_photo(profile: Profile) -> None:
    waiting = profile.changes.waiting().filter(details={})
    delete_photos(waiting)
    waiting.update(status=Status.SUPERSEDED)


def delete_photos(changes: Iterable[ProfileChange]) -> None:
    """Delete the photos of changes that are no longer going to wait."""
    Evidence.objects.filter(pk__in=[change.photo_id for change in changes if change.photo_id]).delete()


def forget_changes(profile_id: int) -> None:
    """Delete every change to a profile, when its person withdraws or its keeper loses it."""
    changes = ProfileChange.objects.filter(profile=profile_id)
    Evidence.objects.filter(profilechange_set__in=changes).delete()
    audit.reasons_about(ProfileChange, changes.values_list("pk", flat=True)).delete()
    changes.delete()
