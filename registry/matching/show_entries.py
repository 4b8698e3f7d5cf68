"""Finds the entry that a show made for a bout, when one of its fighters tells of that bout afterwards."""

from collections.abc import Collection

from registry.matching.one_to_one import Pair, pair_off
from registry.matching.stored_entries import facts_of, names_in, settled_as_separate
from registry.models import RecordEntry


def show_entries_like(entries: Collection[RecordEntry]) -> list[Pair[RecordEntry, RecordEntry]]:
    """Pair each of these entries with the verified entry of a show that is certainly the same fight."""
    fighters = {entry.fighter_id for entry in entries}
    of_shows = list(RecordEntry.objects.verified().filter(show_bouts__isnull=False).about(*fighters))
    if not of_shows:
        return []
    names, separate = names_in([*entries, *of_shows]), settled_as_separate(of_shows)
    return [
        pair
        for pk in sorted(fighters & {pk for entry in of_shows for pk in entry.profile_ids})
        for pair in pair_off(
            {entry: facts_of(entry, pk, names) for entry in entries if entry.fighter_id == pk},
            {entry: facts_of(entry, pk, names) for entry in of_shows if pk in entry.profile_ids},
            lambda pair: pair.is_certain and frozenset((pair.ours.pk, pair.theirs.pk)) not in separate,
        )
    ]
