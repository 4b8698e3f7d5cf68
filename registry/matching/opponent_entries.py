"""Finds the opponent's own entry for a bout: the two name each other, on what may be the same day."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Q

from registry.enums import opposite
from registry.matching.names import names_alike
from registry.matching.one_to_one import BoutIndex, Pair, likeliest
from registry.matching.same_bout import Likeness, likeness
from registry.matching.stored_entries import facts_of, names_in, names_of, settled_as_separate
from registry.models import Profile, RecordEntry
from registry.models.search_columns import search_key

OpponentEntries = dict[RecordEntry, list[RecordEntry]]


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
    by_year = defaultdict(list)
    for other in theirs.select_related("fighter", "opponent").order_by("pk"):
        if _unmatched(other):
            facts = facts_of(other, other.fighter_id, names)
            by_year[other.fighter_id, other.year].append((given.get(other.pk, other), facts))
    separate = settled_as_separate(entries)
    mirrors: OpponentEntries = {entry: [] for entry in entries}
    for entry, candidates in opponents.items():
        ours = facts_of(entry, None, names)
        # The rows of a results table were matched with what was there when it was imported.
        already_compared = entry.opponent_id and entry.batch_id
        mirrors[entry] = [
            other
            for pk in sorted(candidates)
            for other, facts in by_year[pk, entry.year]
            if not (already_compared and other.opponent_id)
            and likeness(ours, facts) is Likeness.CERTAIN
            and frozenset((entry.pk, other.pk)) not in separate
        ]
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
    by_fighter = defaultdict(list)
    for other in others:
        by_fighter[other.fighter_id].append(other)
    mirrors: OpponentEntries = {entry: [] for entry in entries}
    for entry in unlinked:
        ours, opponent_name = facts_of(entry, None, names), search_key(entry.opponent_name)
        for pk, record in by_fighter.items():
            if pk != entry.fighter_id and any(names_alike(opponent_name, name) for name in names[pk]):
                index = BoutIndex({other: facts_of(other, pk, names) for other in record})
                mirrors[entry] += [pair.theirs for pair in index.pairs_with(entry, ours)]
    return mirrors


def _unmatched(entry: RecordEntry) -> bool:
    """Return whether the entry may still be joined to the opponent's own."""
    return not entry.from_both_sides and not entry.is_edit


def agree(entry: RecordEntry, mirror: RecordEntry) -> bool:
    """Say whether an entry and the opponent's own give the same outcome."""
    return entry.kind == mirror.kind and entry.result == opposite(mirror.result)


def same_bouts(mirrors: OpponentEntries) -> list[tuple[RecordEntry, RecordEntry]]:
    """Return the pairs that are one bout. Where namesakes both tell of it, nobody is picked."""
    nameless: defaultdict[int, set[str]] = defaultdict(set)
    pairs = likeliest(
        Pair(entry, other, facts_of(entry, None, nameless), facts_of(other, other.fighter_id, nameless), True)
        for entry, others in mirrors.items()
        if len({other.fighter_id for other in others}) == 1
        for other in others
        if agree(entry, other)
    )
    return [(pair.ours, pair.theirs) for pair in pairs]
