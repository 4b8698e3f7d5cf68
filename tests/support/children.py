"""Fictional children and their guardians."""

from datetime import date

from django.utils import timezone

from registry.models import GuardianConsent
from registry.services.guardians import give_guardian_consent
from registry.services.verifying import verify


def born_ago(years):
    """Give the birth date of somebody who is this old today."""
    return date(timezone.localdate().year - years, 1, 1)


def guardians_word(profile, evidence=(), sender=None, **fields):
    """Send a guardian's consent, as from their link, and leave it waiting."""
    usual = {"guardian_name": "Gail Guardian", "email": "gail@example.org"}
    return give_guardian_consent(sender, profile, GuardianConsent(**usual | fields), evidence)


def guardian_consents(reviewer, profile, **fields):
    """Send a guardian's consent and verify it."""
    consent = guardians_word(profile, **fields)
    verify(reviewer, [consent])
    profile.refresh_from_db()
    consent.refresh_from_db()
    return consent
