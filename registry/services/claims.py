"""How an account comes to own a profile, and stops owning it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from accounts.lookup import lock_account
from accounts.models import User
from common import audit
from common.errors import Conflict, Forbidden
from registry.models import CAREER_PARTS, Claim, Profile
from registry.models.profiles import ProfileQuerySet
from registry.services.access import kept_profile, lock_profile, require_reviewer
from registry.services.evidence import Proof, keep_evidence
from registry.services.profiles import DETAILS, drop_photo, write_details
from registry.services.validation import validate
from registry.words import Consent, Status


def claimable() -> ProfileQuerySet:
    """An owned profile is among them, since the owner may be an impostor."""
    return Profile.objects.current().filter(registrant=None).exclude(consent=Consent.WITHDRAWN)


@transaction.atomic
def register(
    user: User,
    name: str,
    *,
    consents: bool = False,
    statement: str = "",
    evidence: Sequence[Proof] = (),
    ring_names: Iterable[str] = (),
    **details: object,
) -> Claim:
    """Make one's own profile. It can be edited at once, and is owned when its claim is approved."""
    _require_free(user)
    profile = Profile(registrant=user, consent=Consent.GIVEN if consents else Consent.NOT_GIVEN)
    write_details(profile, {"name": name, **details}, ring_names)
    return _open(user, Claim(profile=profile, user=user, consents=consents, statement=statement), evidence)


@transaction.atomic
def claim_profile(
    user: User,
    profile: Profile,
    *,
    consents: bool = False,
    statement: str = "",
    evidence: Sequence[Proof] = (),
    account: User | None = None,
) -> Claim:
    """Say that one is this person. A reviewer may record it for another `account`."""
    if account and account != user:
        require_reviewer(user, [profile.pk])
    account = account or user
    _require_free(account)
    if not claimable().filter(pk=lock_profile(profile).pk).exists():
        raise Forbidden("That profile cannot be claimed.", code="not_claimable")
    if profile.reviewer_id == account.pk:
        Profile.objects.filter(pk=profile.pk).update(reviewer=None)
    return _open(user, Claim(profile=profile, user=account, consents=consents, statement=statement), evidence)


def _require_free(account: User) -> None:
    if account.is_guest:
        # It is lost with its cookie, and an organiser may hold the link that opens it.
        raise Forbidden("A guest account needs a name and a password before it has a profile.", code="guest")
    lock_account(account)
    if kept_profile(account) or account.claims.standing().exists():
        raise Conflict(
            f"The account {account} already has a profile, or a claim that is waiting.", code="has_profile"
        )


def _open(user: User, claim: Claim, evidence: Sequence[Proof]) -> Claim:
    validate(claim)
    claim.submitted_by = user
    claim.save()
    keep_evidence(user, claim, evidence)
    audit.record(user, "claim.submitted", claim, profile=claim.profile_id)
    return claim


def snapshot(profile: Profile) -> dict[str, Any]:
    """What an owner can change, as JSON."""
    details = {field: getattr(profile, field) for field in DETAILS}
    details["country"] = str(profile.country)
    details["birth_date"] = profile.birth_date and profile.birth_date.isoformat()
    return {
        "details": details,
        "ring_names": [ring_name.name for ring_name in profile.ring_names.all()],
        "photo": profile.photo.name,
        "consent": profile.consent,
        "identity_verified": profile.identity_verified,
    }


def hand_over(claim: Claim) -> None:
    """The effect of approving a claim."""
    profile = Profile.objects.get(pk=claim.profile_id)
    if profile.owner_id:
        raise Conflict(
            f"{profile} already belongs to {profile.owner}. Revoke that claim first.", code="owned"
        )
    if kept_profile(claim.user) not in (None, profile):
        raise Conflict(f"The account {claim.user} already has another profile.", code="has_profile")
    claim.profile_before = snapshot(profile)
    if profile.registrant_id:
        claim.consents = profile.consent == Consent.GIVEN
        claim.profile_before |= {"consent": Consent.NOT_GIVEN, "photo": ""}
    elif claim.consents:
        profile.consent = Consent.GIVEN
    profile.owner, profile.registrant, profile.identity_verified = claim.user, None, True
    profile.save()
    claim.save(update_fields=["profile_before", "consents"])


def take_back(claim: Claim) -> None:
    """The effect of revoking a claim: the profile is as it was before, but for what reviewers verified."""
    profile, before = Profile.objects.get(pk=claim.profile_id), claim.profile_before
    if profile.photo.name != before["photo"]:
        drop_photo(profile)
    profile.owner, profile.identity_verified = None, before["identity_verified"]
    profile.consent = before["consent"]
    write_details(profile, before["details"], before["ring_names"])
    _withdraw_waiting(claim)


def abandon_registration(claim: Claim) -> None:
    """The effect of withdrawing a claim to a profile that one registered."""
    profile = Profile.objects.get(pk=claim.profile_id)
    if profile.registrant_id != claim.user_id:
        return
    drop_photo(profile)
    profile.registrant, profile.birth_date, profile.consent = None, None, Consent.WITHDRAWN
    profile.save()
    _withdraw_waiting(claim)


def _withdraw_waiting(claim: Claim) -> None:
    for model in CAREER_PARTS:
        waiting = model.objects.about(claim.profile_id).filter(status=Status.PENDING, submitted_by=claim.user)
        waiting.update(status=Status.WITHDRAWN)
