"""The model for a parent's or guardian's consent to a child's page and card."""

import secrets

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.names import NameField
from registry.enums import STANDING, Status
from registry.models.profiles import NAME_LENGTH, Profile
from registry.models.submissions import Submission

GUARDIAN_DETAILS = ("guardian_name", "relationship", "email", "phone", "allows_photo")
"""The fields of a consent that the guardian fills in."""


def new_key() -> str:
    return secrets.token_urlsafe(24)


class GuardianConsent(Submission):
    """A guardian's word that a child may be shown. It counts once a reviewer has verified it.

    The guardian needs no account, so `submitted_by` is set only where somebody sent in a signed form.
    """

    noun = "guardian"

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="guardian_consents")
    guardian_name = NameField(_("guardian's full name"), max_length=NAME_LENGTH)
    relationship = NameField(_("relationship to the child"), max_length=60, blank=True)
    email = models.EmailField(_("guardian's email address"), blank=True)
    phone = NameField(_("guardian's phone number"), max_length=40, blank=True)
    allows_photo = models.BooleanField(_("the card may show a photo"), default=False)
    key = models.CharField(max_length=40, unique=True, default=new_key, editable=False)
    """The secret in the address of the page where the guardian follows this consent and can withdraw it."""
    is_owed_mail = models.BooleanField(default=False, editable=False)
    language = models.CharField(max_length=10, blank=True, editable=False, db_default="")
    """The language in which the consent was given, for the mail to a guardian, who has no account."""

    class Meta(Submission.Meta):
        verbose_name = "guardian's consent"
        verbose_name_plural = "guardians' consents"

    def __str__(self) -> str:
        return gettext("A guardian's consent for %(name)s") % {"name": self.profile}

    @property
    def heading(self) -> str:
        return gettext("Your guardian's consent")

    @property
    def can_be_withdrawn(self) -> bool:
        """Return whether the guardian still has a say. One whose consent gave way to another's keeps it."""
        return self.status in (*STANDING, Status.SUPERSEDED) and self.profile.is_protected
