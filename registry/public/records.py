"""Reads a person's verified career, as strangers see it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from common.db.built_once import Among, Instances, built_once
from common.db.plain_sql import Columns
from games.trading.enums import Discipline
from registry.careers.dates import PartialDate
from registry.enums import BoutKind
from registry.models import AttestedBlock, Cornering, Profile, RecordEntry, Show, Title
from registry.models.careers import ENTRY_DETAILS, NEWEST_FIRST, EntrySide, RecordEntryQuerySet, still_to_come
from registry.models.profiles import NAME_COLUMNS

# Only these columns are loaded, or a long career would load hundreds of whole profiles.
_OF_ENTRY = [detail for detail in ENTRY_DETAILS if detail != "notes"]
_OF_PERSON = (*NAME_COLUMNS, "listed")
_SHOWN = (*_OF_ENTRY, *(f"{side}__{column}" for side in RecordEntry.sides for column in _OF_PERSON))
_ENTRIES = Instances(
    Columns(RecordEntry, only=["id", *RecordEntry.sides, *_OF_ENTRY]),
    "is_protected",
    "show_id",
    **dict.fromkeys(RecordEntry.sides, Columns(Profile, only=["id", *_OF_PERSON])),
)


@dataclass(frozen=True, slots=True)
class PublicBout:
    date: PartialDate
    result: str
    result_label: str
    opponent: str
    opponent_id: int | None
    """This is set only if the opponent has a public page."""
    method: str
    round: int | None
    time: str
    event: str
    location: str
    discipline: str
    discipline_label: str
    bout_class: str
    not_counted: str
    """The reason that the bout does not count towards a card, or "" if it counts."""
    show_id: int | None
    """The show whose page has the bout, if there is one."""


def shown_entries() -> RecordEntryQuerySet:
    """Return the public entries with all that `public_bout` reads, once both fighters are selected too."""
    return _shown_entries(timezone.localdate()).all()


@lru_cache(maxsize=1)
def _shown_entries(today: date) -> RecordEntryQuerySet:
    """Build the query once a day, as that takes longer than running it. Only copies of it are ever run."""
    shows = Show.objects.public().filter(sheets__bouts__entry=OuterRef("pk")).order_by().values("pk")
    entries: RecordEntryQuerySet = RecordEntry.objects.public(today)
    return entries.only(*_SHOWN).annotate(show_id=Subquery(shows[:1]))


def shown_among(ids: Collection[int]) -> list[RecordEntry]:
    """Return those of the `shown_entries` that have these ids, newest first and with both fighters."""
    return _ENTRIES.load(_shown_among(ids, today=timezone.localdate()))


@built_once
def _shown_among(ids: Collection[int], *, today: date) -> QuerySet[RecordEntry, Any]:
    return _shown_entries(today).filter(Among("pk", ids)).order_by(*NEWEST_FIRST).values_list(*_ENTRIES.names)


class PublicBouts:
    """A person's bouts, newest first. A paginator can take a page of them without the rest being read."""

    def __init__(self, profile: Profile) -> None:
        self._entries, self._profile = shown_entries(), profile

    def count(self) -> int:
        return self._entries.about(self._profile.pk).count()

    def __getitem__(self, part: slice) -> list[PublicBout]:
        today = timezone.localdate()
        return [public_bout(side, today) for side in self._entries.record_of(self._profile, part)]

    def latest_counted(self, most: int) -> list[PublicBout]:
        """Return the newest of the bouts that count towards a card."""
        today = timezone.localdate()
        counted = self._entries.filter(kind=BoutKind.CONTEST).exclude(still_to_come())
        return [public_bout(side, today) for side in counted.record_of(self._profile, slice(most))]

    def by_entry(self, entry_ids: Iterable[int]) -> dict[int, PublicBout]:
        """Return those of the bouts that have these ids."""
        today, entries = timezone.localdate(), self._entries.filter(pk__in=list(entry_ids))
        return {side.entry.pk: public_bout(side, today) for side in entries.record_of(self._profile)}

    def __iter__(self) -> Iterator[PublicBout]:
        return iter(self[:])


@dataclass(frozen=True, slots=True)
class VerifiedRecord:
    bouts: PublicBouts
    attested: list[AttestedBlock]
    titles: list[Title]
    cornered: list[Profile]


def verified_record(profile: Profile) -> VerifiedRecord:
    """Return a person's career as the public may see it. Its rows are for showing, and must not be saved."""
    blocks = list(AttestedBlock.objects.verified().filter(profile=profile).order_by("-last_year", "id"))
    if profile.is_protected:
        for block in blocks:
            block.attested_by = _("a gym or promoter")
    return VerifiedRecord(PublicBouts(profile), blocks, public_titles(profile), _cornered(profile))


def public_titles(profile: Profile) -> list[Title]:
    """Return a person's verified titles, newest first.

    A title's name often holds a town or a gym, so those of a protected person go by their discipline.
    """
    titles = Title.objects.verified().filter(profile=profile).order_by(*NEWEST_FIRST)
    if not profile.is_protected:
        return list(titles)
    won = list(titles.exclude(still_to_come()))
    for title in won:
        title.name = title.get_discipline_display()
    return won


def _cornered(profile: Profile) -> list[Profile]:
    """Return the fighters cornered. A corner is mostly of one gym, so no protected person is shown in one."""
    if profile.is_protected:
        return []
    cornerings = Cornering.objects.verified().filter(profile=profile).values("fighter")
    fighters = Profile.objects.public_adults().filter(pk__in=cornerings)
    return list(fighters.order_by("-tier_rank", "search_name"))


def public_bout(side: EntrySide, today: date) -> PublicBout:
    """Return one side of an entry from `shown_entries`, as strangers see it."""
    entry = side.entry
    return PublicBout(
        date=entry.date,
        result=side.result,
        result_label=side.result_label,
        opponent=side.opponent_name,
        opponent_id=side.opponent.pk if side.opponent and side.opponent.listed else None,
        method=entry.method_label,
        round=entry.round,
        time=entry.time,
        event=entry.public_event,
        location=entry.public_location,
        discipline=entry.discipline,
        discipline_label=Discipline(entry.discipline).label,
        bout_class=entry.bout_class,
        not_counted=_why_not_counted(entry, today),
        show_id=None if entry.is_protected else entry.show_id,  # type: ignore[attr-defined]
    )


def _why_not_counted(entry: RecordEntry, today: date) -> str:
    if entry.kind != BoutKind.CONTEST:
        return entry.get_kind_display()
    return _("Still to come") if entry.date.earliest > today else ""
