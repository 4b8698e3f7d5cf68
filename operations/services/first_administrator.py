"""Gives an empty site its first administrator, by a link that the server prints when it starts."""

import secrets
from collections.abc import Callable

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import NotFound
from operations.models import Installation


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


@transaction.atomic
def setup_path() -> str | None:
    """Return the path of the one-time link, or None if the site has an administrator."""
    installation = Installation.locked()
    if _has_administrator():
        return None
    if not installation.setup_token:
        installation.setup_token = secrets.token_urlsafe(24)
        installation.save()
    return reverse("setup", args=[installation.setup_token])


def check_token(token: str) -> None:
    """Raise `NotFound` unless this is the token of a set-up link that still works."""
    expected = Installation.objects.values_list("setup_token", flat=True).first()
    if not expected or not constant_time_compare(token, expected) or _has_administrator():
        raise NotFound(_("This set-up link has been used, or is not the one that the server printed."))


@transaction.atomic
def appoint(token: str, sign_up: Callable[[], User]) -> User:
    """Create an account by calling `sign_up`, make it the administrator, and use up the link."""
    installation = Installation.locked()
    check_token(token)
    user = sign_up()
    user.is_staff = user.is_superuser = True
    user.save()
    installation.setup_token = ""
    installation.save()
    audit.record(user, "site.set_up", user)
    return user
