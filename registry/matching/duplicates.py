"""Finds likely duplicates on record: two entries that may count one fight twice. It changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from more_itertools import chunked

from common.errors import Conflict
from registry.enums import Status
from registry.matching.one_to_one import BoutIndex
from registry.matching.opponent_entries import agree, opponent_entries_of, suspected_opponent_entries_of
from registry.matching.same_bout import BoutFacts, likeness
from registry.matching.stored_entries import facts_of, names_in, settled_as_separate
from registry.models import Profile, RecordEntry

EntryPair = tuple[RecordEntry, RecordEntry]
_PEOPLE_AT_ONCE = 200


def _counting() -> QuerySet[RecordEntry]:
    """Return the entries that count or may yet, without the edits that wait to replace one."""
    return RecordEntry.objects.standing().filter(Q(replaces=None) | Q(status=Status.VERIFIED))


def better_first(one: RecordEntry, other: RecordEntry) -> EntryPair:
    """Return two entries of one fight, the one to keep first: a verified one, then a linked one."""
    kept, spare = sorted((one, other), key=lambda e: (e.status != Status.VERIFIED, e.opponent_id is None))
    return kept, spare


def likely_doubles(profile_id: int | None = None, leaving_out: Collection[int] = ()) -> list[tuple[int, int]]:
    """Return the ids of the pairs on one record or on all, oldest entry first.

    Each entry is listed with the likeliest of the earlier ones. `leaving_out` names people whose bouts
    are not to be listed.
    """
    found: dict[int, tuple[int, int]] = {}
    suspects = sorted(_entries_close_in_time(profile_id).items())
    for some in map(dict, chunked(suspects, _PEOPLE_AT_ONCE)):
        entries = RecordEntry.objects.defer("notes").in_bulk(set().union(*some.values()))
        names, separate = names_in(entries.values()), settled_as_separate(entries.values())
        for pk, ids in some.items():
            record: dict[int, BoutFacts] = {
                id: facts_of(entries[id], pk, names)
                for id in sorted(ids & entries.keys())
                if set(entries[id].profile_ids).isdisjoint(leaving_out)
            }
            index = BoutIndex(record)
            for id, facts in record.items():
                earlier = (pair.theirs for pair in index.pairs_with(id, facts) if pair.theirs < id)
                if other := next(
                    (other for other in earlier if frozenset((other, id)) not in separate), None
                ):
                    found.setdefault(id, (other, id))
    return sorted(found.values())


def _entries_close_in_time(profile_id: int | None) -> dict[int, set[int]]:
    """Return each person's entries that are near another in time, which are the few worth comparing."""
    entries = (
        _counting().filter(Q(fighter=profile_id) | Q(opponent=profile_id)) if profile_id else _counting()
    )
    dates: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for id, *people, year, month, day in entries.values_list(
        "pk", "fighter", "opponent", "year", "month", "day"
    ).iterator():
        row = id, year, date(year, month, day).toordinal() if month and day else 0
        for pk in people:
            if pk and profile_id in (None, pk):
                dates[pk].append(row)
    crowded = {}
    for pk, rows in dates.items():
        days = Counter(day for _id, _year, day in rows)
        vague_years = {year + shift for _id, year, day in rows if not day for shift in (-1, 0, 1)}
        ids = {
            id
            for id, year, day in rows
            if year in vague_years
            or days[day] > 1
            or day - 1 in days
            or day + 1 in days
            or _with_day_and_month_swapped(day) in days
        }
        if len(ids) > 1:
            crowded[pk] = ids
    return crowded


def _with_day_and_month_swapped(ordinal: int) -> int | None:
    """Return the number of the day that this one becomes if its day and month change places."""
    day = date.fromordinal(ordinal)
    return date(day.year, day.day, day.month).toordinal() if day.month != day.day <= 12 else None


def are_likely_doubles(one: RecordEntry, other: RecordEntry) -> bool:
    """Say whether two entries may be one fight: on one record, or each on its own fighter's."""
    if one == other or _counting().filter(pk__in=[one.pk, other.pk]).count() != 2:
        return False
    names = names_in([one, other])
    if shared := set(one.profile_ids) & set(other.profile_ids):
        return any(likeness(facts_of(one, pk, names), facts_of(other, pk, names)) for pk in shared)
    mirrors = suspected_opponent_entries_of([one, other])
    return other in mirrors[one] or one in mirrors[other]


def refuse_doubling_link(entry: RecordEntry, opponent: Profile) -> None:
    """Refuse to put a bout on an opponent's record while they may have it already, told otherwise."""
    if any(mirror.fighter_id == opponent.pk for mirror in opponent_entries_of([entry])[entry]):
        return
    separate = settled_as_separate([entry])
    for mirror in suspected_opponent_entries_of([entry])[entry]:
        is_open = frozenset((entry.pk, mirror.pk)) not in separate
        if mirror.fighter_id == opponent.pk and agree(entry, mirror) and is_open:
            text = _(
                "%(name)s may have this bout already, as “%(bout)s”. First say whether the two are one bout: "
                "its flag in the dossier leads there."
            )
            raise Conflict(text % {"name": opponent, "bout": mirror}, code="likely_doubles")


def entry_pairs(pairs: Iterable[tuple[int, int]]) -> list[EntryPair]:
    """Return the entries that have these ids, with everything that a page shows of them."""
    listed = list(pairs)
    entries = RecordEntry.objects.select_related("fighter", "opponent", "batch", "submitted_by")
    found = entries.prefetch_related("evidence").in_bulk({pk for pair in listed for pk in pair})
    return [(found[one], found[other]) for one, other in listed if one in found and other in found]
