"""Starts, stops and lists an account's follows.

A follow of somebody who is no longer a public adult is kept, but shows nothing until they are one again.
"""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from binders.models import Follow
from common.errors import Conflict, NotFound
from registry.models import Organisation, Profile
from registry.public.lookup import public_fighter

MOST_FIGHTERS = 200
MOST_GYMS = 20

Followed = Profile | Organisation


def followed_ids(user: int) -> QuerySet[Follow, Any]:
    """Return the ids of the people whom the account follows, public or not. A merge leads to the survivor."""
    follows = Follow.objects.filter(user=user).exclude(profile=None)
    return follows.values(person=Coalesce("profile__merged_into", "profile"))


def followed_fighters(user: User) -> QuerySet[Profile]:
    return Profile.objects.public_adults().filter(pk__in=followed_ids(user.pk)).order_by("search_name", "pk")


def followed_gyms(user: User) -> QuerySet[Organisation]:
    return Organisation.objects.public().filter(pk__in=user.follows.values("gym"))


def is_following(user: User, subject: Followed) -> bool:
    return _follows_of(user, type(subject), subject.pk).exists()


def fighter_to_follow(pk: int) -> Profile:
    """Return the person with this id, or refuse if they cannot be followed."""
    profile = public_fighter(pk)
    if profile.is_protected:
        raise Conflict(_("This fighter cannot be followed."), code="not_followable")
    return profile


def gym_to_follow(pk: int) -> Organisation:
    if gym := Organisation.objects.public().gyms().filter(pk=pk).first():
        return gym
    raise NotFound(_("There is no such gym, or it is not verified yet."))


@transaction.atomic
def follow(user: User, subject: Followed) -> None:
    """Follow somebody from `fighter_to_follow` or `gym_to_follow`. Doing so again changes nothing."""
    lock_account(user)
    if is_following(user, subject):
        return
    if isinstance(subject, Profile):
        if followed_fighters(user).count() >= MOST_FIGHTERS:
            raise _too_many(_("You can follow %(most)d fighters. Stop following one first."), MOST_FIGHTERS)
        user.follows.create(profile=subject)
    else:
        if followed_gyms(user).count() >= MOST_GYMS:
            raise _too_many(_("You can follow %(most)d gyms. Stop following one first."), MOST_GYMS)
        user.follows.create(gym=subject)


def unfollow(user: User, model: type[Followed], pk: int) -> None:
    """Stop following a person or a gym, whether or not they are still public."""
    _follows_of(user, model, pk).delete()


def exported(user: User) -> list[dict[str, Any]]:
    """Return an account's follows for the export of its data. They have ids, as a name may be withdrawn."""
    return [dict(row) for row in user.follows.order_by("pk").values("profile", "gym", "created_at")]


def _follows_of(user: User, model: type[Followed], pk: int) -> QuerySet[Follow]:
    return user.follows.filter(Q(profile=pk) | Q(profile__merged_into=pk) if model is Profile else Q(gym=pk))


def _too_many(text: str, most: int) -> Conflict:
    return Conflict(text % {"most": most}, code="too_many_follows")
