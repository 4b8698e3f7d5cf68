"""Turns stored record entries into the plain facts that matching compares."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from registry.enums import opposite
from registry.matching.same_bout import BoutFacts
from registry.models import Profile, RecordEntry, RingName, SeparateBouts
from registry.models.profiles import RETIRED_FIGHTER
from registry.models.search_columns import search_key

REMOVED_NAME = search_key(RETIRED_FIGHTER)
Names = defaultdict[int, set[str]]


def names_of(profile_ids: Collection[int]) -> Names:
    """Return each person's folded names and ring names."""
    names: Names = defaultdict(set)
    for pk, *own in Profile.objects.filter(pk__in=profile_ids).values_list("pk", "name", "native_name"):
        names[pk].update(search_key(name) for name in own if name)
    for pk, key in RingName.objects.filter(profile__in=profile_ids).values_list("profile", "search_name"):
        names[pk].add(key)
    return names


def names_in(entries: Iterable[RecordEntry]) -> Names:
    """Return the names of everybody who is on either side of these entries."""
    return names_of({pk for entry in entries for pk in entry.profile_ids})


def facts_of(entry: RecordEntry, profile_id: int | None, names: Names) -> BoutFacts:
    """Return the entry as it reads for its fighter or, given any other id, for the opponent."""
    is_own = profile_id == entry.fighter_id
    opponent = entry.opponent_id if is_own else entry.fighter_id
    given = search_key(entry.opponent_name) if is_own else ""
    return BoutFacts(
        date=entry.date,
        result=entry.result if is_own else opposite(entry.result),
        kind=entry.kind,
        method=entry.method,
        round=entry.round,
        time=entry.time,
        event=entry.event,
        names=tuple(filter(None, dict.fromkeys([given, *sorted(names[opponent] if opponent else ())]))),
        opponent=opponent,
        source=entry.batch_id,
        told_by_opponent=not is_own,
        name_was_removed=given == REMOVED_NAME and opponent is None,
    )


def settled_as_separate(entries: Collection[RecordEntry]) -> set[frozenset[int]]:
    """Return the ids of each pair, with one of these in it, that a reviewer has said is two bouts."""
    ids = [entry.pk for entry in entries]
    pairs = SeparateBouts.objects.filter(first__in=ids) | SeparateBouts.objects.filter(second__in=ids)
    return set(map(frozenset, pairs.values_list("first", "second")))


def separate_from(entries: Collection[RecordEntry]) -> defaultdict[int, set[int]]:
    """Return, by each entry's id, the ids of those that a reviewer has said are other bouts."""
    others = defaultdict(set)
    for one, other in settled_as_separate(entries):
        others[one].add(other)
        others[other].add(one)
    return others
