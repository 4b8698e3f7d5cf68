"""Setting and confirming an account's email address.

Anybody may claim an address, and it is theirs alone once they have confirmed it.
"""

import logging

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import ratelimit
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import notifications
from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.lookup import lock_account
from common.errors import Refused, TooMany

logger = logging.getLogger(__name__)

# This is allauth's rate limit on confirmation links to one address, which it also applies at sign-up.
_COOLDOWN = "confirm_email"
_COOLDOWN_MINUTES = 3


class MailFailed(Refused):
    status = 503
    code = "mail_failed"


def is_confirmed(email: str, *, besides: User | None = None) -> bool:
    """Say whether another account has confirmed this address."""
    return bool(EmailAddress.objects.filter(email=email, verified=True).exclude(user=besides).exists())


def awaits_confirmation(user: User) -> bool:
    return settings.SENDS_MAIL and bool(EmailAddress.objects.filter(user=user, verified=False).exists())


def was_just_sent_a_link(request: HttpRequest, email: str) -> bool:
    return not ratelimit.consume(request, action=_COOLDOWN, key=email, dry_run=True)


def end_cooldown(request: HttpRequest, email: str) -> None:
    """Let an address be sent a link again at once, because the last one never left."""
    ratelimit.clear(request, action=_COOLDOWN, key=email)


def set_address(request: HttpRequest, user: User, email: str) -> None:
    """Make this the account's only address, or with "", leave it without one.

    Where the site sends mail, an unconfirmed address is sent a link first. If it cannot be, nothing changes.
    """
    if is_confirmed(email, besides=user):
        raise Refused.about("email", gettext("Another account is already registered with this address."))
    # The link is sent before the transaction begins, since a mail server may be slow.
    if email and settings.SENDS_MAIL and not is_confirmed(email):
        _send_link(request, user, email)
    with transaction.atomic():
        lock_account(user)
        EmailAddress.objects.filter(user=user).exclude(email=email).delete()
        if email:
            EmailAddress.objects.update_or_create(user=user, email=email, defaults={"primary": True})
        user.email = email
        user.save(update_fields=["email"])


def _send_link(request: HttpRequest, user: User, email: str) -> None:
    if not ratelimit.consume(request, action=_COOLDOWN, key=email):
        detail = gettext("That address was sent a link a moment ago. Try again in %(minutes)d minutes.")
        raise TooMany(detail % {"minutes": _COOLDOWN_MINUTES}, retry_after=_COOLDOWN_MINUTES * 60)
    address, is_new = EmailAddress.objects.get_or_create(user=user, email=email)
    try:
        # This uses allauth's own adapter, because the site's lets a sign-up go on when mail fails.
        DefaultAccountAdapter().send_confirmation_mail(request, EmailConfirmationHMAC(address), signup=False)
    except OSError as error:
        logger.error("The mail server did not take a message: %r", error)
        end_cooldown(request, email)
        if is_new:
            address.delete()
        detail = gettext(
            "The site could not send mail to that address, so nothing changed. Check it, or try later."
        )
        raise MailFailed(detail) from error


def drop_other_claims(confirmed: EmailAddress) -> None:
    """Take an address that has just been confirmed from every other account that claimed it."""
    others = list(User.objects.filter(email=confirmed.email).exclude(pk=confirmed.user_id))
    EmailAddress.objects.filter(email=confirmed.email).exclude(pk=confirmed.pk).delete()
    for user in others:
        user.email = ""
        user.save(update_fields=["email"])
        announce(notifications.ADDRESS_TAKEN, user, [user.pk])
