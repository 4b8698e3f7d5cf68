"""Says who the public may see at a gym: adults who agreed to be on a verified gym's roster."""

from django.db.models import Q, QuerySet

from registry.models import Membership, Organisation, Profile
from registry.models.search_columns import search_key
from registry.public.lookup import listed_fighters


def people_of(gym: Organisation) -> QuerySet[Profile]:
    """Return the public people of a gym, the highest tier first, as `listed_fighters` gives them."""
    places = gym.memberships.settled().values("profile")
    return listed_fighters().filter(protection="", pk__in=places).order_by("-tier_rank", "search_name", "pk")


def public_gym_of(profile: Profile) -> Organisation | None:
    if profile.is_protected:
        return None
    place = Membership.objects.settled().filter(profile=profile).select_related("gym").first()
    return place.gym if place else None


def trains_at(name: str) -> Q:
    """Return a filter for the adults who give a gym with this in its name, or are on the roster of one."""
    key = search_key(name)
    places = Membership.objects.settled().filter(
        gym__in=Organisation.objects.filter(search_name__contains=key)
    )
    # As one condition with OR, this would read every profile. An index holds the names that people give.
    naming = Profile.objects.public_adults().filter(search_gym__contains=key).values("pk")
    return Q(protection="", pk__in=naming.union(places.order_by().values("profile")))
