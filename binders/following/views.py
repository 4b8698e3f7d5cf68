"""The feed's page, and the buttons that start and stop a follow."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.services.guests import log_in_as_guest
from accounts.services.lookup import actor, viewer
from binders.following import follows
from binders.following.feed import Feed
from common.web import rate_limits
from registry.models import Organisation, Profile
from registry.public.lookup import listed_fighters
from registry.views.public.pages import fighter_tile

MOST_SUGGESTED = 6


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    """Show the feed or, to somebody who has none, whom they might follow."""
    context: dict[str, object] = {}
    if user := viewer(request):
        own = Feed(user)
        context = {"upcoming": own.upcoming(), "stories": own.stories(), "follows_any": user.follows.exists()}
    if not context.get("follows_any"):
        adults = listed_fighters().filter(protection="", has_card=True, winning_run__gt=0)
        in_form = adults.order_by("-winning_run", "-wins", "id")[:MOST_SUGGESTED]
        context["people"] = list(map(fighter_tile, in_form))
    return render(request, "binders/following/feed.html", context)


@require_safe
@login_required
def followed(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    context = {"fighters": follows.followed_fighters(user), "gyms": follows.followed_gyms(user)}
    return render(request, "binders/following/followed.html", context)


@require_POST
def follow_fighter(request: HttpRequest, pk: int) -> HttpResponse:
    _follow(request, follows.fighter_to_follow(pk))
    return redirect("registry:fighter", pk)


@require_POST
def follow_gym(request: HttpRequest, pk: int) -> HttpResponse:
    _follow(request, follows.gym_to_follow(pk))
    return redirect("registry:organisation", pk)


@require_POST
@login_required
def unfollow_fighter(request: HttpRequest, pk: int) -> HttpResponse:
    follows.unfollow(actor(request), Profile, pk)
    return _back_to(request, "registry:fighter", pk)


@require_POST
@login_required
def unfollow_gym(request: HttpRequest, pk: int) -> HttpResponse:
    follows.unfollow(actor(request), Organisation, pk)
    return _back_to(request, "registry:organisation", pk)


def _back_to(request: HttpRequest, page: str, pk: int) -> HttpResponse:
    """Return to the list of follows if the button was there, and otherwise to this page."""
    return redirect("binders:followed") if "from_list" in request.POST else redirect(page, pk)


def _follow(request: HttpRequest, subject: follows.Followed) -> None:
    """Follow with one press. A visitor with no account is given a guest's."""
    rate_limits.spend(request, "follows")
    follows.follow(viewer(request) or log_in_as_guest(request), subject)
    text = _('You follow {name}. Their results and next bouts are in <a href="{feed}">your feed</a>.')
    messages.success(request, format_html(text, name=subject.name, feed=reverse("binders:feed")))
