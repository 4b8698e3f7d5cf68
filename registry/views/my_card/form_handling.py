"""Helps the "My card" pages to build their forms and pass them to services."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest

from accounts.services.lookup import actor
from common.errors import NotFound, Refused
from common.web import rate_limits
from common.web.forms import add_refusal
from registry.models import Profile
from registry.services.access import kept_profile

F = TypeVar("F", bound=forms.BaseForm)


def my_profile(request: HttpRequest) -> Profile:
    """Return the signed-in user's profile, or raise `NotFound` if they have none."""
    profile = kept_profile(actor(request))
    if profile is None:
        raise NotFound("You have no profile yet. Register or claim one under “My card”.", code="no_profile")
    return profile


def form_for(request: HttpRequest, form: type[F], **options: Any) -> F:
    """Return the form, bound to the request's data if it is a POST.

    An upload counts against its rate limit.
    """
    if request.FILES:
        rate_limits.spend(request, "uploads")
    return form(request.POST, request.FILES, **options) if request.method == "POST" else form(**options)


def save_through(form: forms.BaseForm, service: Callable[[], object]) -> bool:
    """Call the service if the form is valid, and return whether it succeeded.

    A refusal goes on the form, so that nothing typed is lost.
    """
    if not form.is_valid():
        return False
    try:
        service()
    except Refused as error:
        add_refusal(form, error)
        return False
    return True
