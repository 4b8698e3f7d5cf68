"""Finds the profiles that may be one person entered twice, for a reviewer to judge."""

from functools import reduce
from operator import or_

from django.db.models import Q
from rapidfuzz import fuzz, process

from registry.models import Profile

MOST_NAMESAKES = 10
_LEAST_LIKENESS = 88


def namesakes_of(profile: Profile) -> list[Profile]:
    """Return the profiles with the same name or ring name, then those spelt or ordered a little otherwise."""
    others = Profile.objects.current().exclude(pk=profile.pk).order_by("pk")
    same = others.named(profile.name, *map(str, profile.ring_names.all()))[:MOST_NAMESAKES]
    sharing_a_word = reduce(or_, (Q(search_name__contains=word) for word in profile.search_name.split()), Q())
    names = dict(others.filter(sharing_a_word).values_list("pk", "search_name"))
    close = process.extract(
        profile.search_name,
        names,
        scorer=fuzz.token_sort_ratio,
        score_cutoff=_LEAST_LIKENESS,
        limit=MOST_NAMESAKES,
    )
    return list(dict.fromkeys([*same, *others.filter(pk__in=[pk for _, _, pk in close])]))[:MOST_NAMESAKES]
