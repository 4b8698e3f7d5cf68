"""Compares entries that read exactly alike as one, so that many copies cost no more than a few."""

from collections import defaultdict
from collections.abc import Iterable

from registry.matching.one_to_one import BoutIndex
from registry.matching.same_bout import BoutFacts
from registry.models import RecordEntry


class EntryIndex:
    """Finds the entries of one record that a bout may be."""

    def __init__(self, record: Iterable[tuple[RecordEntry, BoutFacts]]) -> None:
        self._copies: defaultdict[BoutFacts, list[RecordEntry]] = defaultdict(list)
        for entry, facts in record:
            self._copies[facts].append(entry)
        self._index = BoutIndex({facts: facts for facts in self._copies})

    def like(self, facts: BoutFacts, *, only_certain: bool = False) -> list[RecordEntry]:
        """Return the entries that may be this bout, the likeliest first."""
        pairs = (pair for pair in self._index.pairs_with(None, facts) if pair.is_certain or not only_certain)
        return [entry for pair in pairs for entry in self._copies[pair.theirs]]
