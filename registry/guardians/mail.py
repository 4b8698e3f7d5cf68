"""Mails each guardian the address at which they can withdraw, once a reviewer has verified their consent.

Nothing is mailed before that, so that a stranger cannot have the site write to any address.
"""

import logging
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import override

from common.web.links import public_url
from registry.guardians.links import receipt_path
from registry.models import GuardianConsent

MAILS_A_TASK = 50

logger = logging.getLogger(__name__)


def send_owed() -> None:
    """Send the mails that are owed. What the mail server does not take is left for the next sweep."""
    owed = GuardianConsent.objects.verified().filter(is_owed_mail=True)
    for consent in owed.select_related("profile").order_by("pk")[:MAILS_A_TASK]:
        try:
            with override(consent.language or settings.LANGUAGE_CODE):
                _message(consent).send()
        except SMTPRecipientsRefused:
            logger.warning("The mail server refused the address on guardian's consent %s.", consent.pk)
        except OSError as error:
            logger.error("The mail server did not take a message: %r", error)
            return
        owed.filter(pk=consent.pk).update(is_owed_mail=False)


def _message(consent: GuardianConsent) -> EmailMessage:
    subject = _("Your consent for %(name)s is verified") % {"name": consent.profile.name}
    context = {"consent": consent, "url": public_url(receipt_path(consent))}
    return EmailMessage(
        f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{subject}",
        render_to_string("registry/guardians/verified_mail.txt", context),
        to=[consent.email],
        headers={"Auto-Submitted": "auto-generated"},
    )
