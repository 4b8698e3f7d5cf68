"""Makes and reads the secret addresses that stand in for a guardian's account."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from common.errors import NotFound
from registry.models import GuardianConsent, Profile

INVITATION_DAYS = 30
_SALT = "registry.guardians.invitation"


def invitation_path(profile: Profile) -> str:
    """Return the address of the form on which a guardian consents for this child."""
    # It names the keeper, so that it stops working when the profile changes hands.
    token = signing.dumps([profile.pk, profile.keeper_id], salt=_SALT)
    return reverse("registry:guardian_invitation", args=[token])


def invited_for(token: str) -> Profile:
    """Return the child whom an invitation is about, or raise `NotFound`."""
    gone = NotFound(_("This link no longer works. Ask whoever sent it for a new one."), code="link_expired")
    try:
        pk, keeper_id = signing.loads(token, salt=_SALT, max_age=timedelta(days=INVITATION_DAYS))
    except signing.BadSignature:
        raise gone from None
    profile = Profile.objects.current().filter(pk=pk).first()
    if profile is None or profile.keeper_id != keeper_id or not profile.needs_guardian:
        raise gone
    return profile


def receipt_path(consent: GuardianConsent) -> str:
    """Return the address at which a guardian follows their consent, and can withdraw it."""
    return reverse("registry:guardian_receipt", args=[consent.key])


def consent_with_key(key: str) -> GuardianConsent:
    if consent := GuardianConsent.objects.select_related("profile").filter(key=key).first():
        return consent
    raise NotFound(_("There is no consent at this address. It may have been deleted with the account."))
