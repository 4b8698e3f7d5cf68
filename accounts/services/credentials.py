"""Proving that an account is one's own, and changing its password and address.

The forms and rate limits are allauth's, as is the page that changes a password.
"""

from allauth.account.forms import ChangePasswordForm
from allauth.core import ratelimit
from django.forms import Form
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.models import User
from accounts.services import email_addresses
from accounts.services.rate_limits import tried_too_often
from common.errors import Forbidden, Refused


def require_password(request: HttpRequest, user: User, password: str) -> None:
    if user.is_guest:
        raise Forbidden(gettext("A guest account has no password yet."), code="guest")
    _spend_rate_limit(request, user, "reauthenticate")
    if not user.check_password(password):
        detail = gettext("That is not your password.")
        raise Refused.about("password", detail, "wrong_password")


def change_password(request: HttpRequest, user: User, password: str, new_password: str) -> None:
    require_password(request, user, password)
    form = ChangePasswordForm(
        user, {"oldpassword": password, "password1": new_password, "password2": new_password}
    )
    _require_valid(form, "new_password")
    form.save()


def change_email(request: HttpRequest, user: User, password: str, email: str) -> None:
    """Check the password, then make this the account's only address. An empty one leaves it with none."""
    require_password(request, user, password)
    _spend_rate_limit(request, user, "manage_email")
    email_addresses.set_address(request, user, email.lower())


def _spend_rate_limit(request: HttpRequest, user: User, action: str) -> None:
    if not ratelimit.consume(request, action=action, user=user):
        raise tried_too_often()


def _require_valid(form: Form, field: str) -> None:
    if messages := [str(message) for errors in form.errors.values() for message in errors]:
        raise Refused(" ".join(messages), code="invalid", fields={field: messages})
