"""Registers and claims profiles, and gives or takes away their ownership when a claim is decided."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.lookup import lock_account
from common import audit
from common.errors import Conflict, Forbidden
from common.names import tidy_name
from registry import notifications
from registry.careers.ages import is_child
from registry.enums import Consent, Protection, Status
from registry.models import CAREER_PARTS, Claim, Membership, Profile
from registry.models.profiles import ProfileQuerySet
from registry.services import mentions
from registry.services.access import kept_profile, lock_profile, require_reviewer
from registry.services.evidence import NewEvidence, store_evidence
from registry.services.profile_changes import forget_changes
from registry.services.profiles import DETAILS, PRIVATE_DETAILS, drop_photo, write_details
from registry.services.validation import validate
from registry.signals import owner_changed


def claimable() -> ProfileQuerySet:
    """Return the profiles that anybody may claim.

    One that is owned, or registered and public, is among them, since its keeper may be an impostor.
    """
    people = (
        Profile.objects.current()
        .filter(hidden=False)
        .exclude(Q(consent=Consent.WITHDRAWN) | Q(protection=Protection.HIDDEN))
    )
    # Who is on a roster is the gym's secret until they are public. They claim through their QR code.
    entered = Membership.objects.filter(made_profile=True).values("profile")
    return people.filter(Q(registrant=None) & ~Q(pk__in=entered) | Q(listed=True))


@transaction.atomic
def register(
    user: User,
    name: str,
    *,
    consents: bool = False,
    statement: str = "",
    evidence: Sequence[NewEvidence] = (),
    ring_names: Iterable[str] = (),
    **details: object,
) -> Claim:
    """Make one's own profile. It can be edited at once, and is owned when its claim is approved."""
    _require_no_profile(user)
    profile = Profile(registrant=user, consent=Consent.GIVEN if consents else Consent.NOT_GIVEN)
    write_details(profile, {"name": name, **details}, ring_names)
    return _save_claim(
        user, Claim(profile=profile, user=user, consents=consents, statement=statement), evidence
    )


@transaction.atomic
def claim_profile(
    user: User,
    profile: Profile,
    *,
    consents: bool = False,
    statement: str = "",
    evidence: Sequence[NewEvidence] = (),
    account: User | None = None,
    birth_date: date | None = None,
) -> Claim:
    """Say that one is this person. A reviewer may record it for another `account`."""
    allowed = claimable()
    if account and account != user:
        require_reviewer(user, [profile.pk])
        # An impostor may have hidden the record, or its person may have deleted an account and come back.
        allowed = Profile.objects.current()
    account = account or user
    _require_no_profile(account)
    if not allowed.filter(pk=lock_profile(profile).pk).exists():
        raise Forbidden(_("That profile cannot be claimed."), code="not_claimable")
    if profile.reviewer_id == account.pk:
        Profile.objects.filter(pk=profile.pk).update(reviewer=None)
    claim = Claim(
        profile=profile, user=account, consents=consents, statement=statement, birth_date=birth_date
    )
    return _save_claim(user, claim, evidence)


@transaction.atomic
def claim_from_roster(
    user: User, place: Membership, *, statement: str = "", evidence: Sequence[NewEvidence] = ()
) -> Claim:
    """Say that one is the person whose place on a roster this is. The caller has checked its key."""
    if not place.speaks_for_profile:
        return claim_profile(user, place.profile, statement=statement, evidence=evidence)
    _require_no_profile(user)
    claim = Claim(profile=lock_profile(place.profile), user=user, statement=statement)
    return _save_claim(user, claim, evidence)


def _require_no_profile(account: User) -> None:
    if account.is_guest:
        # It is lost with its cookie, and an organiser may hold the link that opens it.
        raise Forbidden(
            _("A guest account needs a name and a password before it has a profile."), code="guest"
        )
    lock_account(account)
    if kept_profile(account) or account.claims.standing().exists():
        raise Conflict(
            _("The account %(account)s already has a profile, or a claim that is waiting.")
            % {"account": account},
            code="has_profile",
        )


def _save_claim(user: User, claim: Claim, evidence: Sequence[NewEvidence]) -> Claim:
    validate(claim)
    claim.submitted_by = user
    claim.save()
    store_evidence(user, claim, evidence)
    audit.record(user, "claim.submitted", claim, profile=claim.profile_id)
    return claim


def profile_snapshot(profile: Profile) -> dict[str, Any]:
    """Return everything that an owner can change on a profile, as JSON."""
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


def give_profile_to_claimant(claim: Claim) -> None:
    """Make the claimant the profile's owner. This is the effect of approving a claim."""
    profile = Profile.objects.get(pk=claim.profile_id)
    if profile.owner_id:
        raise Conflict(
            _("%(name)s already belongs to %(owner)s. Revoke that claim first.")
            % {"name": profile, "owner": profile.owner},
            code="owned",
        )
    if kept_profile(claim.user) not in (None, profile):
        raise Conflict(
            _("The account %(account)s already has another profile.") % {"account": claim.user},
            code="has_profile",
        )
    if profile.registrant_id and profile.registrant_id != claim.user_id:
        _displace_registrant(profile, profile.registrant_id)
    claim.profile_before = profile_snapshot(profile)
    if profile.registrant_id:
        claim.consents = profile.consent == Consent.GIVEN
        claim.profile_before |= {"consent": Consent.NOT_GIVEN, "photo": ""}
    elif claim.consents:
        profile.consent = Consent.GIVEN
    if claim.birth_date and (profile.birth_date is None or is_child(claim.birth_date)):
        # Of two dates the later holds, so that a claim never makes a child older.
        profile.birth_date = max(claim.birth_date, profile.birth_date or claim.birth_date)
        profile.protect_if_child()
    profile.owner, profile.registrant, profile.identity_verified = claim.user, None, True
    profile.save()
    claim.save(update_fields=["profile_before", "consents"])
    owner_changed.send(Profile, profile_id=profile.pk)
    if profile.consent != Consent.WITHDRAWN:
        mentions.apply_consent(profile)


def _displace_registrant(profile: Profile, registrant_id: int) -> None:
    """Remove what a registrant gave to a profile that is somebody else's, except the verified career."""
    drop_photo(profile)
    profile.registrant = None
    if profile.consent == Consent.GIVEN:
        profile.consent = Consent.NOT_GIVEN
    for field in PRIVATE_DETAILS:
        setattr(profile, field, None)
    _withdraw_waiting(profile.pk, registrant_id)
    announce(notifications.REGISTRANT_DISPLACED, profile, [registrant_id])


def take_profile_from_claimant(claim: Claim) -> None:
    """Put the profile back as it was before the claim, except for what reviewers verified.

    This is the effect of revoking a claim.
    """
    profile, before = Profile.objects.get(pk=claim.profile_id), claim.profile_before
    if profile.photo.name != before["photo"]:
        drop_photo(profile)
    profile.owner, profile.identity_verified = None, before["identity_verified"]
    profile.consent = before["consent"]
    details = {
        field: tidy_name(value) if isinstance(value, str) else value
        for field, value in before["details"].items()
    }
    details["name"] = details["name"] or profile.name
    write_details(profile, details, map(tidy_name, before["ring_names"]))
    owner_changed.send(Profile, profile_id=profile.pk)
    _withdraw_waiting(claim.profile_id, claim.user_id)
    mentions.apply_consent(profile)


def abandon_registration(claim: Claim, *, was_rejected: bool) -> None:
    """Give up the profile that one registered, on withdrawing the claim to it."""
    profile = Profile.objects.get(pk=claim.profile_id)
    if profile.registrant_id != claim.user_id:
        return
    drop_photo(profile)
    profile.registrant, profile.birth_date = None, None
    # A public record that was found not to be this account's stays, for the real person to claim.
    profile.consent = Consent.NOT_GIVEN if was_rejected and profile.listed else Consent.WITHDRAWN
    profile.save()
    _withdraw_waiting(claim.profile_id, claim.user_id)
    if profile.listed:
        mentions.apply_consent(profile)


def _withdraw_waiting(profile_id: int, user_id: int) -> None:
    forget_changes(profile_id)
    for model in CAREER_PARTS:
        waiting = model.objects.about(profile_id).filter(status=Status.PENDING, submitted_by=user_id)
        waiting.update(status=Status.WITHDRAWN)
