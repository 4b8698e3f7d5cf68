"""Finds the profiles that a name on a roster may be, and the gyms that a typed name may be.

These are only offered: somebody always says whether each is right. Only public adults are looked at, so
that a match tells a gym nothing that the site does not show to anyone.
"""

from collections.abc import Collection

from games.text import fold
from registry.matching.names import names_alike
from registry.matching.people import profiles_alike
from registry.models import Organisation, Profile
from registry.models.profiles import ProfileQuerySet
from registry.models.search_columns import search_key

MOST_MATCHES = 6
# Two gyms that share only these words have nothing in common.
_COMMON_WORDS = {
    *("the", "and", "gym", "club", "camp", "team", "academy", "dojo", "school", "centre", "center", "abc"),
    *("boxing", "kickboxing", "muay", "thai", "muaythai", "mma", "bjj", "judo", "karate", "wrestling"),
    *("jiu", "jitsu", "taekwondo", "martial", "arts", "fight", "fighting", "fitness", "amateur"),
}


def gym_names_alike(one: str, other: str) -> bool:
    return names_alike(_telling_words(one), _telling_words(other))


def _telling_words(name: str) -> str:
    words = fold(name).replace("-", " ").split()
    return " ".join([word for word in words if word.strip(".,&") not in _COMMON_WORDS] or words)


def people_who_typed(gym: Organisation) -> ProfileQuerySet:
    """Return the people whose profile names what may be this gym, and who are not on its roster."""
    people = Profile.objects.public_adults()
    typed = people.exclude(gym="").order_by().values_list("gym", flat=True).distinct()
    alike = [name for name in typed if gym_names_alike(name, gym.name)]
    placed = gym.memberships.open().values("profile")
    return people.filter(gym__in=alike).exclude(pk__in=placed).order_by("search_name", "pk")


def gyms_typed_by(profile: Profile) -> list[Organisation]:
    """Return the verified gyms that the name typed on this profile may be, and where it has no place."""
    if not profile.gym:
        return []
    gyms = Organisation.objects.public().gyms().exclude(pk__in=profile.memberships.open().values("gym"))
    return [gym for gym in gyms if gym_names_alike(profile.gym, gym.name)][:MOST_MATCHES]


def profiles_like(gym: Organisation, names: Collection[str]) -> dict[str, list[Profile]]:
    """Return, for each name, the people off the roster who may be the one named.

    Those are the people with that name or ring name, the surname first or last, and those with a name
    that sounds like it whose profile names this gym.
    """
    each_words = (search_key(name.replace(",", " ")).split() for name in names)
    orders = [
        " ".join(order)
        for words in each_words
        for order in (words, words[1:] + words[:1], words[-1:] + words[:-1])
    ]
    named = (
        Profile.objects.public_adults()
        .named(*orders)
        .exclude(pk__in=gym.memberships.open().values("profile"))
    )
    ids = {pk for people in (named, people_who_typed(gym)) for pk in people.values_list("pk", flat=True)}
    return {name: profiles[:MOST_MATCHES] for name, profiles in profiles_alike(names, ids).items()}
