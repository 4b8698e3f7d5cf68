"""Accounts with no password, so that a visitor can play before deciding to stay."""

import secrets

from allauth.core import ratelimit
from django.contrib.auth import login
from django.http import HttpRequest

from accounts.limits import too_many_accounts
from accounts.models import User


def log_in_as_guest(request: HttpRequest) -> User:
    if not ratelimit.consume(request, action="signup"):
        raise too_many_accounts()
    guest = User.objects.create_user(f"guest-{secrets.token_hex(4)}")
    login(request, guest)
    return guest
