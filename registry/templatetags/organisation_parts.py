"""The template tags by which other pages lead to gyms and promoters."""

from django import template
from django.db.models import QuerySet

from registry.models import Membership, Organisation, Profile
from registry.organisations.rosters import places_shown_to
from registry.public.gyms import public_gym_of

MOST_FOUND = 5

register = template.Library()
register.simple_tag(public_gym_of)


@register.simple_tag
def organisations_named(text: str) -> list[Organisation]:
    return list(Organisation.objects.public().search(text)[:MOST_FOUND]) if text else []


@register.simple_tag
def invitations_of(profile: Profile) -> QuerySet[Membership]:
    return places_shown_to(profile).filter(status=Membership.Status.INVITED)
