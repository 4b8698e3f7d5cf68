"""Loads the bouts that are already on record, in a few queries for any number of fighters."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar, cast

from django.utils.translation import gettext
from more_itertools import chunked

from registry.careers.dates import PartialDate
from registry.enums import STANDING, Consent, Protection, Status, opposite
from registry.imports.reading.bouts import BoutRow
from registry.matching.people import IDS_A_QUERY
from registry.matching.same_bout import BoutFacts
from registry.matching.stored_entries import REMOVED_NAME
from registry.models import RecordEntry, RingName
from registry.models.profiles import RETIRED_FIGHTER
from registry.models.search_columns import search_key

T = TypeVar("T")
_THE_FILE = "the file being imported"
_folded = lru_cache(maxsize=2**15)(search_key)


class CountedFacts(NamedTuple):
    """What a card takes from an entry, beside its result."""

    kind: str
    discipline: str
    bout_class: str
    method: str


class EntryOnRecord(NamedTuple):
    """A record entry, on one of its fighters' records."""

    pk: int
    profile_id: int
    status: str
    is_opponents: bool
    """Whether the entry came from the other fighter's record."""
    is_edit: bool
    """Whether the entry is a correction that has not been verified."""
    facts: CountedFacts

    @property
    def stands(self) -> bool:
        """Whether the entry is verified or may yet be, and is not a waiting correction."""
        return self.status in STANDING and not self.is_edit


Record = dict[EntryOnRecord, BoutFacts]


class Records:
    """Holds some people's records, as the facts that matching compares."""

    def __init__(self, profile_ids: Iterable[int]) -> None:
        self._key = cache(search_key)
        self._shared: dict[object, object] = {}
        self._records: defaultdict[int, Record] = defaultdict(dict)
        for ids in chunked(sorted(set(profile_ids)), IDS_A_QUERY):
            for side, other in (RecordEntry.sides, RecordEntry.sides[::-1]):
                self._load(ids, side, other)

    def of(self, profile_id: int | None) -> Record:
        """Return everything on a person's record but what they withdrew, whatever its status."""
        return self._records.get(profile_id or 0, {})

    def standing(self, profile_id: int | None) -> Record:
        """Return the entries that are verified or may yet be."""
        return {known: facts for known, facts in self.of(profile_id).items() if known.stands}

    def _load(self, ids: list[int], side: str, other: str) -> None:
        entries = RecordEntry.objects.live().filter(**{f"{side}__in": ids}).order_by("pk")
        ring_names: defaultdict[int, list[str]] = defaultdict(list)
        for pk, key in RingName.objects.filter(profile__in=entries.values(other)).values_list(
            "profile", "search_name"
        ):
            ring_names[pk].append(key)
        is_own = side == "fighter"
        for row in entries.values(
            *("pk", "status", "replaces", "batch", side, other),
            *(f"{other}__name", f"{other}__search_name", f"{other}__native_name"),
            *(f"{other}__consent", f"{other}__protection"),
            *("opponent_name", "year", "month", "day", "result", "kind", "discipline", "bout_class"),
            *("method", "round", "time", "event"),
        ).iterator():
            if row["status"] == Status.WITHDRAWN:
                continue
            given = self._key(row["opponent_name"]) if is_own else ""
            names = [given, row[f"{other}__search_name"], self._key(row[f"{other}__native_name"] or "")]
            names += ring_names.get(row[other], ())
            shown = row[f"{other}__name"] or row["opponent_name"]
            if (
                row[f"{other}__consent"] == Consent.WITHDRAWN
                or row[f"{other}__protection"] == Protection.HIDDEN
            ):
                shown = gettext(RETIRED_FIGHTER)
                # An export hides the name of someone who has withdrawn, and must still match.
                names.append(REMOVED_NAME)
            is_edit = row["replaces"] is not None and row["status"] != Status.VERIFIED
            facts = self._share(
                CountedFacts(row["kind"], row["discipline"], row["bout_class"], row["method"])
            )
            known = EntryOnRecord(
                row["pk"], row[side], self._share(row["status"]), not is_own, is_edit, facts
            )
            self._records[row[side]][known] = BoutFacts(
                date=self._share(PartialDate(row["year"], row["month"], row["day"])),
                result=self._share(row["result"] if is_own else opposite(row["result"])),
                kind=facts.kind,
                method=facts.method,
                round=row["round"],
                time=self._share(row["time"]),
                event=self._share(row["event"]),
                names=self._share(tuple(filter(None, dict.fromkeys(names)))),
                opponent=row[other],
                source=row["batch"],
                told_by_opponent=not is_own,
                name_was_removed=given == REMOVED_NAME and row[other] is None,
                opponent_name=self._share(shown),
            )

    def _share(self, value: T) -> T:
        """Return one object for all equal values, since a large import holds a great many."""
        return cast(T, self._shared.setdefault(value, value))


def facts_of_row(
    bout: BoutRow, opponent: Hashable = None, names: Iterable[str] = (), *, from_other_side: bool = False
) -> BoutFacts:
    """Return a row of the file as it reads for its first fighter, or else for its second.

    `opponent` and `names` say who that fighter's opponent is, where more is known than the row's name.
    """
    name = (bout.fighter if from_other_side else bout.opponent).name
    given = _folded(name)
    return BoutFacts(
        date=bout.date,
        result=opposite(bout.result) if from_other_side else bout.result,
        kind=bout.kind,
        method=bout.method,
        round=bout.round,
        time=bout.time,
        event=bout.event,
        names=(given, *(other for other in names if other != given)) if given else (),
        opponent=opponent,
        source=_THE_FILE,
        told_by_opponent=from_other_side,
        name_was_removed=given == REMOVED_NAME,
        opponent_name=name,
    )
