"""Writes the warnings that a reviewer gets about a person's age."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from common.dates import date_format
from registry.careers.ages import is_adult, is_child
from registry.enums import Protection
from registry.models import Claim, Profile


def unknown_age(profile: Profile) -> str:
    """Return the warning for somebody whose birth date is not known, or else ""."""
    if profile.birth_date:
        return ""
    if profile.is_protected:
        return _(
            "They are treated as under 18. Enter their birth date, so that this can end when they turn 18."
        )
    return _("They will be shown as an adult. If they may be under 18, enter a birth date first.")


def child_notice(profile: Profile) -> str:
    """Return what keeps a protected person from being shown in full, or "" for anybody else."""
    if profile.has_come_of_age:
        return _("They have turned 18, and are treated as a child until they give their own consent.")
    if profile.protection == Protection.HIDDEN:
        return _("Nothing that names or shows them is public until a guardian's consent is verified.")
    if profile.is_protected:
        return _("A guardian has consented. Their gym, places and upcoming bouts are not public.")
    return ""


def claim_warnings(claim: Claim, profile: Profile, *, was_a_child: bool) -> Iterator[str]:
    """Yield what to check about a claimant's age. `was_a_child` is what their other claims say."""
    if claim.birth_date and profile.birth_date not in (None, claim.birth_date):
        given = date_format(claim.birth_date, "j F Y")
        yield _("The claim gives the birth date %(date)s, which is not the profile's.") % {"date": given}
    if is_child(claim.birth_date) and not profile.is_protected:
        yield _("The claimant is under 18. Approving this hides the profile until a guardian consents.")
    elif profile.is_protected and not profile.birth_date and is_adult(claim.birth_date):
        yield _("The claimant says that they are an adult, but the profile is treated as a child's.")
    elif was_a_child and not profile.is_protected:
        yield _("This account has given a child's birth date before. Check their age.")
