"""Finds the profiles that a name on a sheet may mean."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q
from more_itertools import chunked

from registry.matching.people import profiles_alike
from registry.models import Profile, Show, ShowCorner
from registry.models.search_columns import search_key
from registry.models.shows import SheetKind, SheetStatus

MOST_OFFERED = 25
_WORDS_A_NAME = 3
_WORDS_A_QUERY = 200


class Namesake(NamedTuple):
    """A profile with a name that is, or is much like, one on the sheet."""

    profile: Profile
    is_exact: bool
    """The sheet has their own name. A ring name will not do, since anybody can give themselves one."""

    @property
    def is_public(self) -> bool:
        """Whether a promoter may be told of them, with their gym."""
        return self.profile.listed and not self.profile.is_protected


def namesakes_by_name(names: Collection[str]) -> dict[str, list[Namesake]]:
    """Return whom each name may mean, the exact matches first."""
    found = profiles_alike(names, _sharing_a_word(map(search_key, names)))
    return {
        name: [Namesake(profile, profile.search_name == search_key(name)) for profile in profiles]
        for name, profiles in found.items()
    }


def _sharing_a_word(keys: Iterable[str]) -> set[int]:
    """Return the ids of the people worth comparing, so that the whole registry need not be loaded."""
    longest = (sorted(key.split(), key=len, reverse=True) for key in keys)
    words = {word for its in longest for word in its[:_WORDS_A_NAME] if len(word) > 2 or word == its[0]}
    ids: set[int] = set()
    for some in chunked(sorted(words), _WORDS_A_QUERY):
        sharing = Q(*(("search_text__contains", word) for word in some), _connector=Q.OR)
        ids.update(Profile.objects.current().filter(sharing).values_list("pk", flat=True))
    return ids


def marked_as_children(show: Show) -> set[str]:
    """Return the folded names that are marked as under 18 on the last of this show's sheets to have them."""
    corners = ShowCorner.objects.filter(bout__sheet__show=show).order_by("bout__sheet", "is_child")
    marks = {search_key(name): is_child for name, is_child in corners.values_list("name", "is_child")}
    return {key for key, is_child in marks.items() if is_child}


def settled_before(show: Show) -> dict[str, int]:
    """Return who each folded name was when this show's results were last approved, namesakes aside."""
    approved = (SheetStatus.PUBLISHED, SheetStatus.REVOKED)
    last = show.sheets.filter(kind=SheetKind.RESULTS, status__in=approved).first()
    people = defaultdict(set)
    for name, pk in ShowCorner.objects.filter(bout__sheet=last or 0).values_list("name", "profile"):
        people[search_key(name)].add(pk)
    return {key: pks.pop() for key, pks in people.items() if len(pks) == 1}
