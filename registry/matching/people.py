"""Finds the profiles that a typed name may mean, for a gym's roster and for a show's sheet."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from more_itertools import chunked

from registry.matching.names import AlikeNames, names_alike
from registry.matching.stored_entries import names_of
from registry.models import Profile
from registry.models.search_columns import search_key

IDS_A_QUERY = 2000


def profiles_alike(names: Collection[str], among: Iterable[int]) -> dict[str, list[Profile]]:
    """Return, for each name, those of the profiles `among` whose name or ring name is like it.

    People whose own name it is come first.
    """
    keys = {name: search_key(name) for name in names}
    by_sound: AlikeNames[str] = AlikeNames()
    by_word = defaultdict(set)
    for key in set(keys.values()):
        by_sound.add(key, key)
        for word in key.split():
            by_word[word].add(key)
    found: defaultdict[str, set[int]] = defaultdict(set)
    for ids in chunked(among, IDS_A_QUERY):
        for pk, theirs in names_of(ids).items():
            for name in theirs:
                near = {key for word in name.split() for key in by_word.get(word, ())}
                for key in (*by_sound.like(name), *(key for key in near if names_alike(key, name))):
                    found[key].add(pk)
    profiles = Profile.objects.in_bulk({pk for pks in found.values() for pk in pks})
    return {
        name: sorted((profiles[pk] for pk in found[key]), key=lambda each: (each.search_name != key, each.pk))
        for name, key in keys.items()
    }


def summary_of(profile: Profile) -> str:
    """Return a line that tells somebody from their namesakes. It gives the gym, even a child's."""
    facts = (profile.record, profile.get_discipline_display(), profile.gym, profile.country_name)
    return " · ".join(filter(None, (profile.name, *facts)))
