"""What the registry already holds, read in a few queries for any number of fighters."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeVar, cast

from registry.dates import PartialDate
from registry.imports.bouts import Bout
from registry.imports.matching import Account
from registry.models import RecordEntry, RingName
from registry.models.folding import search_key
from registry.models.profiles import RETIRED_FIGHTER
from registry.words import STANDING, Consent, Status, opposite

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


class Known(NamedTuple):
    """A record entry, on one of its fighters' records."""

    pk: int
    profile_id: int
    status: str
    is_opponents: bool
    """The other fighter's account."""
    is_edit: bool
    """A correction that has not been verified."""
    facts: tuple[str, str, str, str]
    """Kind, discipline, class and method: what a card takes from it, beside the result."""

    @property
    def stands(self) -> bool:
        return self.status in STANDING and not self.is_edit


class Records:
    """Some people's records. An opponent is known by name, whether or not they are linked to a profile."""

    def __init__(self, profile_ids: Iterable[int]) -> None:
        self.key = cache(search_key)
        self._usual_name: dict[tuple[int, str], str] = {}
        self._rows: list[tuple[Known, str, PartialDate, str, tuple[object, ...]]] = []
        self._shared: dict[object, object] = {}
        for ids in chunks(sorted(set(profile_ids))):
            for side, other in (RecordEntry.sides, RecordEntry.sides[::-1]):
                self._load(ids, side, other)

    def _load(self, ids: list[int], side: str, other: str) -> None:
        entries = RecordEntry.objects.live().filter(**{f"{side}__in": ids}).order_by("pk")
        ring_names: dict[int, list[str]] = {}
        for pk, key in RingName.objects.filter(profile__in=entries.values(other)).values_list(
            "profile", "search_name"
        ):
            ring_names.setdefault(pk, []).append(key)
        for row in entries.values(
            *("pk", "status", "replaces", side, other, f"{other}__search_name", f"{other}__consent"),
            *("opponent_name", "year", "month", "day", "result", "kind", "discipline", "bout_class"),
            *("method", "round", "time"),
        ).iterator():
            if row["status"] == Status.WITHDRAWN:
                continue
            given = self.key(row["opponent_name"]) if side == "fighter" else ""
            name = row[f"{other}__search_name"] or given
            # An export hides the name of someone who has withdrawn, and must still match.
            usual = self.key(RETIRED_FIGHTER) if row[f"{other}__consent"] == Consent.WITHDRAWN else name
            for alias in {name, given, *ring_names.get(row[other], ())} - {usual, ""}:
                self._usual_name[row[side], alias] = usual
            is_edit = row["replaces"] is not None and row["status"] != Status.VERIFIED
            facts = self._share((row["kind"], row["discipline"], row["bout_class"], row["method"]))
            self._rows.append(
                (
                    Known(
                        row["pk"], row[side], self._share(row["status"]), side != "fighter", is_edit, facts
                    ),
                    self._share(usual),
                    self._share(PartialDate(row["year"], row["month"], row["day"])),
                    self._share(row["result"] if side == "fighter" else opposite(row["result"])),
                    self._share((row["kind"], row["method"], row["round"], row["time"])),
                )
            )

    def _share(self, value: T) -> T:
        """One object for all equal values, since a large import holds a great many."""
        return cast(T, self._shared.setdefault(value, value))

    def also_called(self, profile_id: int, name: str, usual_name: str) -> None:
        """A file's name for an opponent whom it has identified in another way."""
        if (usual := self.key(usual_name)) != self.key(name):
            self._usual_name.setdefault((profile_id, self.key(name)), self._fighters(profile_id, usual)[1])

    def accounts(self) -> dict[Known, Account]:
        return {
            known: Account(self._fighters(known.profile_id, name), date, result, details)
            for known, name, date, result, details in self._rows
        }

    def account_of(self, profile_id: int, bout: Bout) -> Account:
        """A file's bout, told from this person's side, in the same terms."""
        details = self._share((bout.kind, bout.method, bout.round, bout.time))
        return Account(
            self._fighters(profile_id, self.key(bout.opponent.name)), bout.date, bout.result, details
        )

    def _fighters(self, profile_id: int, name: str) -> tuple[int, str]:
        return profile_id, self._usual_name.get((profile_id, name), name)
