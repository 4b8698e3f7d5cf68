"""Finds the opponent's own entry for a bout: the two name each other, on what may be the same day.

The code calls such an entry a mirror.
"""

from collections import defaultdict
from collections.abc import Collection, ItemsView, Iterable
from datetime import timedelta
from functools import cache
from itertools import product
from operator import attrgetter

from django.db.models import Q

from registry.enums import opposite
from registry.matching.copies import EntryIndex
from registry.matching.names import names_alike
from registry.matching.one_to_one import Pair
from registry.matching.same_bout import BoutFacts
from registry.matching.stored_entries import Names, facts_of, names_in, names_of, separate_from
from registry.models import Profile, RecordEntry
from registry.models.search_columns import search_key

OpponentEntries = dict[RecordEntry, list[RecordEntry]]
"""Entries that read alike share one list, so a caller must not change it."""


def possible_opponents(entries: Iterable[RecordEntry]) -> dict[RecordEntry, set[int]]:
    """Return whom each entry may mean: its linked opponent, or else everybody of that name."""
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


def opponent_entries_of(entries: Collection[RecordEntry]) -> OpponentEntries:
    """Return, for each entry, the opponent's unjoined entries that are certainly of the same fight.

    An entry that is both given and found is the same object in both places.
    """
    given = {entry.pk: entry for entry in entries}
    opponents = possible_opponents(entry for entry in entries if _unmatched(entry))
    fighters = {entry.fighter_id for entry in opponents}
    names = names_of(fighters)
    theirs = RecordEntry.objects.standing().filter(
        Q(opponent=None) | Q(opponent__in=fighters), fighter__in=set().union(*opponents.values())
    )
    others = filter(_unmatched, theirs.select_related("fighter", "opponent").order_by("pk"))
    indexes = _by_fighter((given.get(other.pk, other) for other in others), names)

    @cache
    def certain(ours: BoutFacts, candidates: frozenset[int], only_unlinked: bool) -> list[RecordEntry]:
        return [
            other
            for pk in sorted(candidates & indexes.keys())
            for other in sorted(indexes[pk].like(ours, only_certain=True), key=attrgetter("pk"))
            if not (only_unlinked and other.opponent_id)
        ]

    separate = separate_from(entries)
    mirrors: OpponentEntries = {entry: [] for entry in entries}
    for entry, candidates in opponents.items():
        # The rows of a results table were matched with what was there when it was imported.
        already_compared = bool(entry.opponent_id and entry.batch_id)
        found = certain(facts_of(entry, None, names), frozenset(candidates), already_compared)
        apart = separate[entry.pk]
        mirrors[entry] = [other for other in found if other.pk not in apart] if apart else found
    return mirrors


def suspected_opponent_entries_of(entries: Collection[RecordEntry]) -> OpponentEntries:
    """Return, for each unlinked entry, other people's unlinked entries that may be of the same fight.

    These include the ones with a name spelt otherwise or a date a day out, which nothing joins by itself.
    """
    unlinked = [
        entry for entry in entries if _unmatched(entry) and entry.opponent_name and not entry.opponent_id
    ]
    days = {e.date.earliest + timedelta(days=shift) for e in unlinked if e.day for shift in (-1, 0, 1)}
    on_those_days = Q(
        year__in={day.year for day in days},
        month__in={day.month for day in days},
        day__in={day.day for day in days},
    )
    named = Q(fighter__in=set().union(*possible_opponents(unlinked).values()))
    theirs = (
        RecordEntry.objects.standing().filter(on_those_days | named, opponent=None).exclude(opponent_name="")
    )
    others = list(filter(_unmatched, theirs.select_related("fighter", "opponent").order_by("pk")))
    names = names_in([*unlinked, *others])
    indexes = _by_fighter(others, names)

    @cache
    def named_like(name: str) -> list[int]:
        return [pk for pk in indexes if any(names_alike(name, theirs) for theirs in names[pk])]

    @cache
    def suspected(ours: BoutFacts, name: str, fighter_id: int) -> list[RecordEntry]:
        return [other for pk in named_like(name) if pk != fighter_id for other in indexes[pk].like(ours)]

    return {entry: [] for entry in entries} | {
        entry: suspected(facts_of(entry, None, names), search_key(entry.opponent_name), entry.fighter_id)
        for entry in unlinked
    }


def _by_fighter(entries: Iterable[RecordEntry], names: Names) -> dict[int, EntryIndex]:
    records = defaultdict(list)
    for entry in entries:
        records[entry.fighter_id].append((entry, facts_of(entry, entry.fighter_id, names)))
    return {pk: EntryIndex(record) for pk, record in records.items()}


def _unmatched(entry: RecordEntry) -> bool:
    """Return whether the entry may still be joined to the opponent's own."""
    return not entry.from_both_sides and not entry.is_edit


def agree(entry: RecordEntry, mirror: RecordEntry) -> bool:
    """Say whether an entry and the opponent's own give the same outcome."""
    return entry.kind == mirror.kind and entry.result == opposite(mirror.result)


def same_bouts(mirrors: OpponentEntries) -> list[tuple[RecordEntry, RecordEntry]]:
    """Return the pairs that are one bout. Where namesakes both tell of it, nobody is picked."""
    sharing = defaultdict(list)
    for entry, others in mirrors.items():
        sharing[id(others)].append(entry)
    # Copies are compared as one, or a thousand on each side would make a million pairs.
    pairs = [
        Pair(ours, theirs, our_facts, their_facts, is_certain=True)
        for entries in sharing.values()
        if len({other.fighter_id for other in mirrors[entries[0]]}) == 1
        for (our_facts, ours), (their_facts, theirs) in product(
            _copies(entries, are_theirs=False), _copies(mirrors[entries[0]], are_theirs=True)
        )
        if agree(ours[0], theirs[0])
    ]
    chosen: list[tuple[RecordEntry, RecordEntry]] = []
    taken: set[RecordEntry] = set()
    for pair in sorted(pairs, key=attrgetter("doubts")):
        free = ([entry for entry in side if entry not in taken] for side in (pair.ours, pair.theirs))
        for both in zip(*free, strict=False):
            chosen.append(both)
            taken.update(both)
    return chosen


def _copies(entries: Iterable[RecordEntry], *, are_theirs: bool) -> ItemsView[BoutFacts, list[RecordEntry]]:
    """Group the entries that read alike, which if they are the opponent's are read from the other side."""
    nameless: defaultdict[int, set[str]] = defaultdict(set)
    copies = defaultdict(list)
    for entry in entries:
        copies[facts_of(entry, entry.fighter_id if are_theirs else None, nameless)].append(entry)
    return copies.items()
