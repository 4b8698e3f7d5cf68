"""The template tags and filters for gyms, promoters and their people."""

from django import template
from django.db.models import QuerySet

from registry.matching.people import summary_of
from registry.models import Membership, Organisation, Profile
from registry.organisations.rosters import places_shown_to
from registry.public.gyms import public_gym_of

MOST_FOUND = 5

register = template.Library()
register.simple_tag(public_gym_of)
register.filter(summary_of)


@register.simple_tag
def organisations_named(text: str) -> list[Organisation]:
    return list(Organisation.objects.public().search(text)[:MOST_FOUND]) if text else []


@register.simple_tag
def invitations_of(profile: Profile) -> QuerySet[Membership]:
    return places_shown_to(profile).filter(status=Membership.Status.INVITED)


@register.filter
def initial(name: str) -> str:
    """Return the letter that stands for a name. A Thai name goes by its first consonant."""
    return name.lstrip("เแโใไ")[:1]
