"""Accounts with no password, so that a visitor can play before deciding to stay."""

import secrets

from allauth.core import ratelimit
from django.contrib.auth import login
from django.http import HttpRequest

from accounts.models import User
from common.errors import TooMany


def log_in_as_guest(request: HttpRequest) -> User:
    if not ratelimit.consume(request, action="signup"):
        raise TooMany("Too many accounts have been made from this address. Try again in a minute.")
    guest = User.objects.create_user(f"guest-{secrets.token_hex(4)}")
    login(request, guest)
    return guest
