"""Creates and edits profiles, and records their consent, photo and verified identity."""

from collections.abc import Collection, Iterable, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Forbidden, Refused
from common.names import require_name
from registry.card_art.looks import Look
from registry.cards.issuing import refresh
from registry.enums import Cause, Consent
from registry.models import CAREER_PARTS, Profile, RingName
from registry.models.profiles import NAME_LENGTH
from registry.models.search_columns import search_key
from registry.organisations.places import end_places
from registry.services import children, files, mentions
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
    write_details(profile, changed, ring_names)
    audit.record(user, "profile.edited", profile, fields=sorted(changed))
    refresh([profile.pk], Cause.PROFILE_CHANGED)
    is_hidden = profile.consent == Consent.WITHDRAWN or profile.mentions_hidden
    if is_hidden and (ring_names or not changed.keys().isdisjoint(_NAMES)):
        # They may be mentioned under a name that the profile did not have before.
        mentions.apply_consent(profile)


def locked_names(profile: Profile) -> dict[str, str]:
    """Return the name fields that the profile's keeper may not change, each with the reason."""
    if profile.identity_verified:
        return {"name": _("Your name has been verified, so only a reviewer can change it.")}
    if not any(model.objects.verified().about(profile.pk).exists() for model in CAREER_PARTS):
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
    for field, value in details.items():
        if field not in DETAILS:
            raise TypeError(f"A profile has no detail named {field}.")
        setattr(profile, field, " ".join(value.split()) if isinstance(value, str) else value)
    validate(profile)
    profile.protect_if_child()
    if ring_names is None:
        profile.save()
        return
    names = {key: " ".join(name.split()) for name in ring_names if (key := search_key(name))}
    if len(names) > MOST_RING_NAMES or any(len(name) > NAME_LENGTH for name in names.values()):
        raise Refused.about(
            "ring_names", f"Give up to {MOST_RING_NAMES} ring names of {NAME_LENGTH} characters."
        )
    stored = {ring_name.name for ring_name in profile.ring_names.all()} if profile.pk else set()
    for name in names.values():
        if name not in stored:
            require_name("ring_names", name)
    profile.search_ring_names = " ".join(names)
    profile.save()
    profile.ring_names.all().delete()
    RingName.objects.bulk_create(RingName(profile=profile, name=name) for name in names.values())


@transaction.atomic
def give_consent(user: User, profile: Profile) -> None:
    """Record consent to a card, given by the person or by a reviewer who has it from them, as on paper."""
    require_editor(user, lock_profile(profile))
    if profile.consent == Consent.WITHDRAWN and profile.keeper_id not in (None, user.pk):
        raise Forbidden(f"{profile}'s consent was withdrawn, so only they can give it again.")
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
    _set_consent(actor, profile, Consent.WITHDRAWN)


def _set_consent(user: User | None, profile: Profile, consent: Consent) -> None:
    profile.consent = consent
    profile.save()
    audit.record(user, f"consent.{consent}", profile)
    mentions.apply_consent(profile)
    refresh([profile.pk], Cause.PROFILE_CHANGED)


def set_photo(user: User, profile: Profile, data: bytes | None) -> None:
    """Replace the photo with an upload, or remove it."""
    require_editor_or_manager(user, profile)
    # Outside the transaction, since a large photo takes a while.
    prepared = None if data is None else prepare_photo(data)
    with transaction.atomic():
        require_editor_or_manager(user, lock_profile(profile))
        if prepared and profile.consent == Consent.WITHDRAWN:
            raise Conflict("Consent was withdrawn, so no photo is kept. Give it first.", code="no_consent")
        drop_photo(profile)
        if prepared:
            profile.photo = files.store("photos", prepared, ".jpg")
        profile.save()
        audit.record(user, "photo.set" if prepared else "photo.removed", profile)


def drop_photo(profile: Profile) -> None:
    """Clear the profile's photo without saving, and delete its file when the transaction commits."""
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
            f"{profile} has an account, so approve or revoke its claim instead.", code="has_account"
        )
    profile.identity_verified = verified
    profile.save()
    audit.record(reviewer, "identity.verified" if verified else "identity.revoked", profile)
    refresh([profile.pk], Cause.PROFILE_CHANGED)
