"""Accounts with no password, so that a visitor can play before deciding to stay."""

import secrets

from allauth.core import ratelimit
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.services.rate_limits import too_many_accounts


def log_in_as_guest(request: HttpRequest) -> User:
    """Make a guest account and log the visitor in to it. This counts against the limit on sign-ups."""
    if not ratelimit.consume(request, action="signup"):
        raise too_many_accounts()
    guest = _new_guest()
    login(request, guest)
    return guest


def _new_guest(digits: int = 4) -> User:
    """Create a guest with a random name, adding a digit each time that the name is taken.

    The name is kept short because a bout's commentary repeats it in every line.
    """
    try:
        with transaction.atomic():
            return User.objects.create_user(f"Guest{secrets.randbelow(10**digits):0{digits}}")
    except IntegrityError:
        return _new_guest(digits + 1)
