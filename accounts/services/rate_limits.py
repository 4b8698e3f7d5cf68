"""The reply when one of allauth's rate limits, `settings.ACCOUNT_RATE_LIMITS`, is reached."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext

from common.errors import TooMany
from common.web.error_pages import show_refusal

SIGN_UP_MINUTES = 10


def too_many_accounts() -> TooMany:
    detail = gettext("Too many accounts have been made from this address. Try again in %(minutes)d minutes.")
    return TooMany(detail % {"minutes": SIGN_UP_MINUTES}, retry_after=SIGN_UP_MINUTES * 60)


def tried_too_often() -> TooMany:
    return TooMany(gettext("That has been tried too often. Try again in a minute."), retry_after=60)


def too_many(request: HttpRequest) -> HttpResponse:
    """Return the page for a request that one of allauth's rate limits has stopped.

    allauth does not say which limit it was, but all of them except sign-up's are by the minute.
    """
    is_sign_up = request.path == reverse("account_signup")
    return show_refusal(request, too_many_accounts() if is_sign_up else tried_too_often())
