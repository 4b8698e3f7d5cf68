"""Records a guardian's consent for a child, and its withdrawal."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from registry.cards.issuing import lock_profiles, refresh
from registry.enums import Cause, Consent, Status
from registry.models import GuardianConsent, Profile
from registry.services.access import lock_profile
from registry.services.evidence import NewEvidence, store_evidence
from registry.services.profiles import drop_photo
from registry.services.queue import release_finished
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
    consent.profile, consent.submitted_by, consent.language = profile, sender, get_language() or ""
    validate(consent)
    if not (sender or consent.email or consent.phone or evidence):
        message = _("Give an email address, a phone number or a signed form, so that a reviewer can check.")
        raise Refused.about("email", message, "nothing_to_check")
    consent.save()
    store_evidence(sender, consent, evidence)
    audit.record(sender, "guardian.submitted", consent, profile=profile.pk)
    return consent


def accept_guardian_consent(consent: GuardianConsent) -> None:
    """Put a verified consent into effect. For a child with no account, it is the consent to a card too."""
    if not Profile.objects.get(pk=consent.profile_id).needs_guardian:
        message = _("%(name)s is 18 or over, and consents in person. Reject the guardian's consent.")
        raise Conflict(message % {"name": consent.profile}, code="not_a_child")
    consent.is_owed_mail = bool(settings.SENDS_MAIL and consent.email)
    consent.save(update_fields=["is_owed_mail"])
    unasked = Profile.objects.filter(owner=None, registrant=None, consent=Consent.NOT_GIVEN)
    unasked.filter(pk=consent.profile_id).update(consent=Consent.GIVEN)


def reach_of(consent: GuardianConsent) -> QuerySet[GuardianConsent]:
    """Return the consents that this one's guardian can take back.

    A guardian whom a reviewer has accepted can overrule any other. Anybody else reaches only their own.
    """
    standing = GuardianConsent.objects.standing().filter(profile=consent.profile_id)
    was_accepted = consent.status in (Status.VERIFIED, Status.SUPERSEDED)
    return standing if was_accepted else standing.filter(pk=consent.pk)


@transaction.atomic
def withdraw_guardian_consent(consent: GuardianConsent) -> None:
    """Take back a guardian's consent. If it was in force, the child is hidden and their photo is deleted."""
    profile, reached = _lock(consent), list(reach_of(consent))
    if any(each.status == Status.VERIFIED for each in reached):
        drop_photo(profile)
        profile.save()
    withdrawn = {consent, *reached}
    profile.guardian_consents.filter(pk__in=[each.pk for each in withdrawn]).update(status=Status.WITHDRAWN)
    audit.record_each(None, "guardian.withdrawn", withdrawn)
    release_finished([profile.pk])
    refresh([profile.pk], Cause.PROFILE_CHANGED)


@transaction.atomic
def forbid_photo(consent: GuardianConsent) -> None:
    """Take back a guardian's permission for a photo. To give it again takes a new consent, and a review."""
    profile = _lock(consent)
    reach_of(consent).update(allows_photo=False)
    audit.record(None, "guardian.photo_forbidden", consent)
    refresh([profile.pk], Cause.PROFILE_CHANGED)


def _lock(consent: GuardianConsent) -> Profile:
    lock_profiles([consent.profile_id])
    consent.refresh_from_db()
    profile = lock_profile(consent.profile)
    if not consent.can_be_withdrawn:
        raise Conflict(
            _("This consent is no longer in force, so there is nothing to take back."), code="ended"
        )
    return profile
