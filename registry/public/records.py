"""A person's verified career, as strangers see it."""

from dataclasses import dataclass

from django.utils import timezone

from registry.dates import PartialDate
from registry.models import AttestedBlock, Cornering, Profile, RecordEntry, Title
from registry.models.careers import NEWEST_FIRST, Side
from registry.words import BoutKind


@dataclass(frozen=True, slots=True)
class PublicBout:
    date: PartialDate
    result: str
    result_label: str
    opponent: str
    opponent_id: int | None
    """Only where the opponent has a public page."""
    method: str
    round: int | None
    time: str
    event: str
    location: str
    discipline: str
    discipline_label: str
    bout_class: str
    not_counted: str
    """Why the bout does not count towards a card. Empty if it does."""


@dataclass(frozen=True, slots=True)
class VerifiedRecord:
    bouts: list[PublicBout]
    attested: list[AttestedBlock]
    titles: list[Title]
    cornered: list[Profile]


def verified_record(profile: Profile) -> VerifiedRecord:
    cornerings = Cornering.objects.verified().filter(profile=profile).values("fighter")
    return VerifiedRecord(
        bouts=[_public(side) for side in RecordEntry.objects.verified().record_of(profile)],
        attested=list(AttestedBlock.objects.verified().filter(profile=profile).order_by("-last_year", "id")),
        titles=list(Title.objects.verified().filter(profile=profile).order_by(*NEWEST_FIRST)),
        cornered=list(
            Profile.objects.public().filter(pk__in=cornerings).order_by("-tier_rank", "search_name")
        ),
    )


def _public(side: Side) -> PublicBout:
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
        event=entry.event,
        location=entry.location,
        discipline=entry.discipline,
        discipline_label=entry.get_discipline_display(),
        bout_class=entry.bout_class,
        not_counted=_why_not_counted(entry),
    )


def _why_not_counted(entry: RecordEntry) -> str:
    if entry.kind != BoutKind.CONTEST:
        return entry.get_kind_display()
    return "Still to come" if entry.date.earliest > timezone.localdate() else ""
