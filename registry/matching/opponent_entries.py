"""Finds the opponent's own account of a bout: the two name each other, on what may be the same day."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter

from django.db.models import Q

from registry.matching.one_to_one import pair_off
from registry.models import Profile, RecordEntry, RingName
from registry.models.folding import search_key
from registry.words import opposite


def names_of(profile_ids: Collection[int]) -> defaultdict[int, set[str]]:
    """Each person's folded names and ring names."""
    names: defaultdict[int, set[str]] = defaultdict(set)
    for pk, *own in Profile.objects.filter(pk__in=profile_ids).values_list("pk", "name", "native_name"):
        names[pk].update(search_key(name) for name in own if name)
    for pk, key in RingName.objects.filter(profile__in=profile_ids).values_list("profile", "search_name"):
        names[pk].add(key)
    return names


def possible_opponents(entries: Iterable[RecordEntry]) -> dict[RecordEntry, set[int]]:
    """Whom each entry may mean: its linked opponent, or else everybody of that name."""
    listed = list(entries)
    texts = {entry.opponent_name for entry in listed if entry.opponent_name and not entry.opponent_id}
    named = list(Profile.objects.current().named(*texts).values_list("pk", flat=True)) if texts else []
    by_name = defaultdict(set)
    for pk, names in names_of(named).items():
        for name in names:
            by_name[name].add(pk)
    return {
        entry: {entry.opponent_id}
        if entry.opponent_id
        else by_name[search_key(entry.opponent_name)] - {entry.fighter_id}
        for entry in listed
    }


def mirrors_of(entries: Collection[RecordEntry]) -> dict[RecordEntry, list[RecordEntry]]:
    """For each entry, the other side's entries that are not yet matched. A row is one object throughout."""
    given = {entry.pk: entry for entry in entries}
    opponents = possible_opponents(entry for entry in entries if _unmatched(entry))
    fighters = {entry.fighter_id for entry in opponents}
    names = names_of(fighters)
    theirs = RecordEntry.objects.standing().filter(
        Q(opponent=None) | Q(opponent__in=fighters), fighter__in=set().union(*opponents.values())
    )
    by_fighter = defaultdict(list)
    for other in theirs.select_related("fighter", "opponent").order_by("pk"):
        if _unmatched(other):
            by_fighter[other.fighter_id].append(given.get(other.pk, other))
    return {
        entry: [
            other
            for pk in sorted(opponents.get(entry, ()))
            for other in by_fighter[pk]
            if _mirrors(entry, other, names[entry.fighter_id])
        ]
        for entry in entries
    }


def _unmatched(entry: RecordEntry) -> bool:
    return not entry.from_both_sides and not entry.is_edit


def _mirrors(entry: RecordEntry, other: RecordEntry, names: set[str]) -> bool:
    if not entry.date.overlaps(other.date):
        return False
    if other.opponent_id is None:
        return search_key(other.opponent_name) in names
    # The rows of a results table were matched with what was there when it was imported.
    already_compared = entry.opponent_id and entry.batch_id
    return other.opponent_id == entry.fighter_id and not already_compared


def agree(entry: RecordEntry, mirror: RecordEntry) -> bool:
    return entry.kind == mirror.kind and entry.result == opposite(mirror.result)


def same_bouts(mirrors: dict[RecordEntry, list[RecordEntry]]) -> list[tuple[RecordEntry, RecordEntry]]:
    """The pairs that are one bout. Where namesakes both tell of it, nobody is picked."""
    pairs = pair_off(
        [entry for entry, others in mirrors.items() if len({other.fighter_id for other in others}) == 1],
        mirrors.__getitem__,
        attrgetter("date"),
        [lambda entry, other: agree(entry, other) and entry.date == other.date, agree],
    )
    return list(pairs)
