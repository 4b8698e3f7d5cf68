"""Helps the "My card" pages to build their forms and pass them to services."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import actor
from common.api.fields import ID
from common.errors import NotFound, Refused
from common.web import rate_limits
from common.web.forms import add_refusal
from registry.models import Membership, Profile, Submission
from registry.services.access import kept_profile, managed_places, own_side

F = TypeVar("F", bound=forms.BaseForm)


def my_profile(request: HttpRequest) -> Profile:
    """Return the signed-in user's profile, or raise `NotFound` if they have none."""
    profile = kept_profile(actor(request))
    if profile is None:
        raise NotFound(
            _("You have no profile yet. Register or claim one under “My card”."), code="no_profile"
        )
    return profile


class Subject(NamedTuple):
    """The person whose career a page is about: the user, or somebody on the roster of their gym."""

    profile: Profile
    coached: Membership | None = None
    """Their place on the roster, if they are not the user."""

    @property
    def home(self) -> str:
        """Return the address of the page that lists their career."""
        if place := self.coached:
            return reverse("registry:roster_person", args=[place.gym_id, place.pk])
        return reverse("registry:mine")


def subject_of(request: HttpRequest) -> Subject:
    """Return the person whose place on a roster `?for=` names, or else the user."""
    if "for" not in request.GET:
        return Subject(my_profile(request))
    pk = request.GET["for"] if re.fullmatch(ID, request.GET["for"]) else 0
    place = get_object_or_404(managed_places(actor(request)).select_related("profile"), pk=pk)
    return Subject(place.profile, place)


def subject_in(user: User, submission: Submission) -> Subject | None:
    """Return the person in a submission for whom the user acts, if there is one."""
    profile = own_side(user, submission)
    if profile is None or profile.keeper_id == user.pk:
        return Subject(profile) if profile else None
    return Subject(profile, managed_places(user).get(profile=profile))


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
