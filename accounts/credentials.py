"""Proving that an account is one's own, and changing its password and address.

The forms and rate limits are allauth's, as is the page that changes a password.
"""

from allauth.account.forms import AddEmailForm, ChangePasswordForm
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest

from accounts.limits import tried_too_often
from accounts.models import User
from common.errors import Forbidden, Refused


def require_password(request: HttpRequest, user: User, password: str) -> None:
    if user.is_guest:
        raise Forbidden("A guest account has no password yet.", code="guest")
    _limit(request, user, "reauthenticate")
    if not user.check_password(password):
        detail = "That is not your password."
        raise Refused.about("password", detail, "wrong_password")


def change_password(request: HttpRequest, user: User, password: str, new_password: str) -> None:
    require_password(request, user, password)
    form = ChangePasswordForm(
        user, {"oldpassword": password, "password1": new_password, "password2": new_password}
    )
    _require_valid(form, "new_password")
    form.save()


def change_email(request: HttpRequest, user: User, password: str, email: str) -> None:
    """Make this the account's only address, or with none, leave it without.

    Where the site sends mail, an address that is not yet confirmed is sent a link each time.
    """
    require_password(request, user, password)
    _limit(request, user, "manage_email")
    address = _replace_email(user, email.lower())
    # Outside the transaction, since a mail server may be slow.
    if address and settings.SENDS_MAIL and not address.verified:
        address.send_confirmation(request)


@transaction.atomic
def _replace_email(user: User, email: str) -> EmailAddress | None:
    address = EmailAddress.objects.filter(user=user, email=email).first()
    if email and not address:
        _require_valid(AddEmailForm(user, {"email": email}), "email")
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    if email:
        address, _ = EmailAddress.objects.update_or_create(user=user, email=email, defaults={"primary": True})
    user.email = email
    user.save(update_fields=["email"])
    return address


def _limit(request: HttpRequest, user: User, action: str) -> None:
    if not ratelimit.consume(request, action=action, user=user):
        raise tried_too_often()


def _require_valid(form: Form, field: str) -> None:
    if messages := [str(message) for errors in form.errors.values() for message in errors]:
        raise Refused(" ".join(messages), code="invalid", fields={field: messages})
