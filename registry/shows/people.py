"""Finds the profiles that a name on a sheet may mean."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q
from more_itertools import chunked

from registry.imports.planning.on_record import IDS_A_QUERY
from registry.matching.names import AlikeNames, names_alike
from registry.matching.stored_entries import names_of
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


def label_of(profile: Profile) -> str:
    """Return what tells a fighter from their namesakes."""
    facts = (profile.record, profile.get_discipline_display(), profile.gym, profile.country_name)
    return ", ".join(filter(None, (f"{profile.name} [{profile.pk}]", *facts)))


def namesakes_by_name(names: Collection[str]) -> dict[str, list[Namesake]]:
    """Return whom each name may mean, the exact matches first."""
    keys = {name: search_key(name) for name in names}
    index: AlikeNames[str] = AlikeNames()
    with_word = defaultdict(set)
    for key in set(keys.values()):
        index.add(key, key)
        for word in key.split():
            with_word[word].add(key)
    found: defaultdict[str, set[int]] = defaultdict(set)
    for ids in chunked(_sharing_a_word(keys.values()), IDS_A_QUERY):
        for pk, theirs in names_of(ids).items():
            for name in theirs:
                near = {key for word in name.split() for key in with_word.get(word, ())}
                for key in (*index.like(name), *(key for key in near if names_alike(key, name))):
                    found[key].add(pk)
    profiles = Profile.objects.in_bulk({pk for key in keys.values() for pk in found[key]})
    return {
        name: sorted(
            (Namesake(profiles[pk], profiles[pk].search_name == key) for pk in found[key]),
            key=lambda each: (not each.is_exact, each.profile.pk),
        )
        for name, key in keys.items()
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
