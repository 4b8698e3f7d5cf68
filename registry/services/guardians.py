"""Records a guardian's consent for a child, and its withdrawal."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from registry.enums import Consent
from registry.models import GuardianConsent, Profile
from registry.services.access import lock_profile
from registry.services.evidence import NewEvidence, store_evidence
from registry.services.validation import validate

MOST_WAITING = 3


@transaction.atomic
def give_guardian_consent(
    sender: User | None, profile: Profile, consent: GuardianConsent, evidence: Sequence[NewEvidence] = ()
) -> GuardianConsent:
    """Send a guardian's unsaved consent for review. The caller checks who may.

    `sender` is the account that sends in a signed form, or None for a guardian who followed a link.
    """
    if not lock_profile(profile).needs_guardian:
        message = _("A guardian consents only for somebody whose birth date shows them to be under 18.")
        raise Conflict(message, code="not_a_child")
    if profile.guardian_consents.waiting().count() >= MOST_WAITING:
        message = _("Several guardians' consents are already waiting for a reviewer.")
        raise Conflict(message, code="already_waiting")
    consent.profile, consent.submitted_by = profile, sender
    validate(consent)
    if not (sender or consent.email or consent.phone or evidence):
        message = _("Give an email address, a phone number or a signed form, so that a reviewer can check.")
        raise Refused.about("email", message, "nothing_to_check")
    consent.save()
    store_evidence(sender, consent, evidence)
    audit.record(sender, "guardian.submitted", consent, profile=profile.pk)
    return consent


def accept_guardian_consent(consent: GuardianConsent) -> None:
    """Let the guardian speak for a child who has no account. This is the effect of verifying the consent."""
    unasked = Profile.objects.filter(owner=None, registrant=None, consent=Consent.NOT_GIVEN)
    unasked.filter(pk=consent.profile_id).update(consent=Consent.GIVEN)
