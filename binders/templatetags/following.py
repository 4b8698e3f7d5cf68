"""The template tag that draws the button to follow a fighter or a gym."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from accounts.models import User
from binders.following.follows import Followed, is_following
from registry.models import Profile

register = template.Library()


@register.inclusion_tag("binders/following/button.html")
def follow_button(user: User | AnonymousUser, subject: Followed, *, quiet: bool = False) -> dict[str, Any]:
    """Draw the button, or nothing for a person or an organisation that cannot be followed."""
    if isinstance(subject, Profile):
        kind, is_followable = "fighter", not subject.is_protected
    else:
        kind, is_followable = "gym", subject.is_gym and subject.is_verified
    if not is_followable:
        return {}
    following = isinstance(user, User) and is_following(user, subject)
    route = f"binders:{'unfollow' if following else 'follow'}_{kind}"
    return {"following": following, "quiet": quiet, "action": reverse(route, args=[subject.pk])}
