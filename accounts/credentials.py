"""Proving that an account is one's own, and changing its password and address by program.

The pages for those changes are allauth's, whose forms and rate limits these use too.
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


@transaction.atomic
def replace_email(request: HttpRequest, user: User, email: str) -> None:
    """Make this the account's only address, or with none, leave it without."""
    _limit(request, user, "manage_email")
    email, addresses = email.lower(), EmailAddress.objects.filter(user=user)
    addresses.exclude(email=email).delete()
    user.email = ""
    user.save(update_fields=["email"])
    if not email:
        return
    if not addresses.exists():
        _require_valid(AddEmailForm(user, {"email": email}), "email")
        EmailAddress.objects.add_email(request, user, email, confirm=settings.SENDS_MAIL)
    addresses.get().set_as_primary()
    user.refresh_from_db()


def _limit(request: HttpRequest, user: User, action: str) -> None:
    if not ratelimit.consume(request, action=action, user=user):
        raise tried_too_often()


def _require_valid(form: Form, field: str) -> None:
    if messages := [str(message) for errors in form.errors.values() for message in errors]:
        raise Refused(" ".join(messages), code="invalid", fields={field: messages})
