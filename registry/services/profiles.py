"""Creates and edits profiles, and records their consent, photo and verified identity."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Forbidden, Refused
from common.names import require_name
from registry.card_art.looks import Look
from registry.cards.issuing import refresh
from registry.enums import Cause, Consent
from registry.models import CAREER_PARTS, Profile, ProfileChange, RingName
from registry.models.profiles import NAME_LENGTH
from registry.models.search_columns import search_key
from registry.organisations.places import end_places
from registry.services import children, files, mentions, profile_changes
from registry.services.access import (
    lock_profile,
    manages,
    require_editor,
    require_editor_or_manager,
    require_reviewer,
)
from registry.services.validation import validate
from registry.uploads.decoding import prepare_photo

PRIVATE_DETAILS = ("birth_date", "stated_wins", "stated_losses", "stated_draws")
TYPED_DETAILS: tuple[str, ...] = (
    *("name", "native_name", "nickname", "gym", "country", "weight_class"),
    *PRIVATE_DETAILS,
)
DETAILS: tuple[str, ...] = (*TYPED_DETAILS, *Look._fields)
MOST_RING_NAMES = 10
_NAMES = ("name", "native_name", "nickname", "ring_names")


@transaction.atomic
def create_profile(
    reviewer: User, name: str, *, ring_names: Iterable[str] = (), **details: object
) -> Profile:
    """Let a reviewer enter somebody, who need have no account. The keys of `details` are among `DETAILS`."""
    require_reviewer(reviewer)
    profile = Profile()
    write_details(profile, {"name": name, **details}, ring_names)
    audit.record(reviewer, "profile.created", profile)
    return profile


@transaction.atomic
def update_profile(
    user: User, profile: Profile, *, ring_names: Iterable[str] | None = None, **details: object
) -> None:
    """Change the given details of a profile. Its ring names are left alone if `ring_names` is None."""
    require_editor_or_manager(user, lock_profile(profile))
    changed = {field: value for field, value in details.items() if getattr(profile, field) != value}
    ring_names = None if ring_names is None else list(ring_names)
    if profile.keeper_id == user.pk or manages(user, profile.pk):
        _require_same_names(profile, changed, ring_names)
    if "birth_date" in changed:
        children.check_new_birth_date(user, profile, changed["birth_date"])
    if profile_changes.must_wait(user, profile):
        changed, ring_names = _hold_for_review(user, profile, details, ring_names)
    _edit(user, profile, changed, ring_names)


def _hold_for_review(
    user: User, profile: Profile, details: Mapping[str, object], ring_names: list[str] | None
) -> tuple[dict[str, object], list[str] | None]:
    """Hold the new words for review, and return the details and ring names that can change at once.

    Taking something away needs no review, and giving the published value again takes back what was waiting.
    """
    waiting, proposed = profile_changes.waiting_details(profile), copy(profile)
    _set_details(proposed, details)
    at_once = {field: value for field, value in details.items() if getattr(profile, field) != value}
    for field in details.keys() & profile_changes.REVIEWED_DETAILS:
        waiting.pop(field, None)
        if getattr(proposed, field) not in ("", getattr(profile, field)):
            waiting[field] = getattr(proposed, field)
            del at_once[field]
    if ring_names is not None:
        waiting.pop("ring_names", None)
        names = list(_checked_ring_names(profile, ring_names).values())
        if not set(names) <= {ring_name.name for ring_name in profile.ring_names.all()}:
            waiting["ring_names"], ring_names = names, None
    profile_changes.hold_details(user, profile, waiting)
    return at_once, ring_names


def accept_change(reviewer: User, change: ProfileChange) -> None:
    """Give a locked profile what a change holds. This is the effect of verifying it."""
    profile, details = Profile.objects.get(pk=change.profile_id), dict(change.details)
    if details:
        ring_names = details.pop("ring_names", None)
        _edit(reviewer, profile, details, ring_names)
        return
    if change.photo is None or not change.photo.file.storage.exists(change.photo.file.name or ""):
        raise Conflict(_("That photo has been deleted. Reject it."), code="photo_gone")
    with change.photo.file.open("rb") as file:
        stored = files.store("photos", file.read(), ".jpg")
    files.discard(profile.photo.name)
    profile.photo, profile.photo_hidden = stored, False
    profile.save()
    profile_changes.delete_photos([change])


def _edit(user: User, profile: Profile, changed: Mapping[str, object], ring_names: list[str] | None) -> None:
    write_details(profile, changed, ring_names)
    audit.record(user, "profile.edited", profile, fields=sorted(changed))
    refresh([profile.pk], Cause.PROFILE_CHANGED)
    is_hidden = profile.consent == Consent.WITHDRAWN or profile.mentions_hidden
    if is_hidden and (ring_names or not changed.keys().isdisjoint(_NAMES)):
        # They may be mentioned under a name that the profile did not have before.
        mentions.apply_consent(profile)


def locked_names(profile: Profile) -> dict[str, str]:
    """Return the name fields that the profile's keeper may not change, each with the reason."""
    if profile.identity_verified or not any(
        model.objects.verified().about(profile.pk).exists() for model in CAREER_PARTS
    ):
        return {}
    reason = _(
        "Your career has been verified under this name, and your identity has not, "
        "so only a reviewer can change it."
    )
    return dict.fromkeys(_NAMES, reason)


def _require_same_names(profile: Profile, changed: Collection[str], ring_names: Iterable[str] | None) -> None:
    stored = {ring_name.search_name for ring_name in profile.ring_names.all()}
    is_same = ring_names is None or set(map(search_key, ring_names)) - {""} == stored
    for field, reason in locked_names(profile).items():
        if field in changed or (field == "ring_names" and not is_same):
            raise Refused.about(field, reason, "name_verified")


def write_details(profile: Profile, details: Mapping[str, object], ring_names: Iterable[str] | None) -> None:
    """Validate and save a profile's details and ring names. The caller checks permission and audits."""
    _set_details(profile, details)
    profile.protect_if_child()
    if ring_names is None:
        profile.save()
        return
    names = _checked_ring_names(profile, ring_names)
    profile.search_ring_names = " ".join(names)
    profile.save()
    profile.ring_names.all().delete()
    RingName.objects.bulk_create(RingName(profile=profile, name=name) for name in names.values())


def _set_details(profile: Profile, details: Mapping[str, object]) -> None:
    for field, value in details.items():
        if field not in DETAILS:
            raise TypeError(f"A profile has no detail named {field}.")
        setattr(profile, field, " ".join(value.split()) if isinstance(value, str) else value)
    validate(profile)


def _checked_ring_names(profile: Profile, ring_names: Iterable[str]) -> dict[str, str]:
    """Return the names, tidied, by their search keys, or refuse them."""
    names = {key: " ".join(name.split()) for name in ring_names if (key := search_key(name))}
    if len(names) > MOST_RING_NAMES or any(len(name) > NAME_LENGTH for name in names.values()):
        raise Refused.about(
            "ring_names",
            _("Give up to %(most)s ring names of %(length)s characters.")
            % {"most": MOST_RING_NAMES, "length": NAME_LENGTH},
        )
    stored = {ring_name.name for ring_name in profile.ring_names.all()} if profile.pk else set()
    for name in names.values():
        if name not in stored:
            require_name("ring_names", name)
    return names


@transaction.atomic
def give_consent(user: User, profile: Profile) -> None:
    """Record consent to a card, given by the person or by a reviewer who has it from them, as on paper."""
    require_editor(user, lock_profile(profile))
    if profile.consent == Consent.WITHDRAWN and profile.keeper_id not in (None, user.pk):
        raise Forbidden(
            _("%(name)s's consent was withdrawn, so only they can give it again.") % {"name": profile}
        )
    children.take_own_consent(user, profile)
    _set_consent(user, profile, Consent.GIVEN)


@transaction.atomic
def withdraw_consent(user: User, profile: Profile) -> None:
    """Retire the cards, delete the photo and hide the name, on others' records too. Results stay."""
    require_editor(user, lock_profile(profile))
    apply_withdrawal(user, profile)


def apply_withdrawal(actor: User | None, profile: Profile) -> None:
    """Withdraw the consent of a locked profile, and take it off any roster. The caller checks permission."""
    end_places(actor, profile.memberships.open())
    drop_photo(profile)
    profile_changes.forget_changes(profile.pk)
    _set_consent(actor, profile, Consent.WITHDRAWN)


def _set_consent(user: User | None, profile: Profile, consent: Consent) -> None:
    profile.consent = consent
    profile.save()
    audit.record(user, f"consent.{consent}", profile)
    mentions.apply_consent(profile)
    refresh([profile.pk], Cause.PROFILE_CHANGED)


def set_photo(user: User, profile: Profile, data: bytes | None) -> None:
    """Replace the photo with an upload, which may have to wait for review, or remove it."""
    require_editor_or_manager(user, profile)
    # Outside the transaction, since a large photo takes a while.
    prepared = None if data is None else prepare_photo(data)
    with transaction.atomic():
        require_editor_or_manager(user, lock_profile(profile))
        if prepared and profile.consent == Consent.WITHDRAWN:
            raise Conflict(_("Consent was withdrawn, so no photo is kept. Give it first."), code="no_consent")
        if prepared and profile_changes.must_wait(user, profile):
            profile_changes.hold_photo(user, profile, prepared)
            return
        drop_photo(profile)
        if prepared:
            profile.photo = files.store("photos", prepared, ".jpg")
        profile.save()
        audit.record(user, "photo.set" if prepared else "photo.removed", profile)


def drop_photo(profile: Profile) -> None:
    """Clear the profile's photo without saving, and any that waits. The files go when this commits."""
    profile_changes.drop_waiting_photo(profile)
    files.discard(profile.photo.name)
    profile.photo, profile.photo_hidden = "", False


@transaction.atomic
def set_identity_verified(reviewer: User, profile: Profile, verified: bool = True) -> None:
    """Record whether the identity of somebody without an account is verified.

    For somebody with an account, approving their claim does this.
    """
    require_reviewer(reviewer, [lock_profile(profile).pk])
    if profile.keeper_id:
        raise Conflict(
            _("%(name)s has an account, so approve or revoke its claim instead.") % {"name": profile},
            code="has_account",
        )
    profile.identity_verified = verified
    profile.save()
    audit.record(reviewer, "identity.verified" if verified else "identity.revoked", profile)
    refresh([profile.pk], Cause.PROFILE_CHANGED)
