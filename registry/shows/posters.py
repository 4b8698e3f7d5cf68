"""Reads shows as strangers see them.

A bout with a child in it is left out altogether, since its date and opponent would tell where they were.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext

from games.trading.cards import Card as PlayableCard
from games.trading.enums import Tier
from registry.card_art.photo_urls import Portrait, portrait
from registry.enums import BoutKind, FightResult, opposite
from registry.matching.name_finder import NameIndex
from registry.models import Card, Organisation, Profile, RecordEntry, Show, ShowBout, ShowCorner, ShowSheet
from registry.models.profiles import RETIRED_FIGHTER
from registry.models.search_columns import search_key
from registry.models.shows import SheetKind, SheetStatus
from registry.services.mentions import hidden_names


@dataclass(frozen=True)
class Heading:
    """What a list says of a show."""

    id: int
    path: str
    name: str
    date: date
    venue: str
    town: str
    country: str
    place: str
    promoter: Organisation
    discipline: str
    discipline_label: str
    bout_class: str
    is_upcoming: bool
    has_results: bool

    @property
    def place_parts(self) -> list[str]:
        """The venue, town and country apart, so that a line breaks between them and not inside one."""
        return self.place.split(", ")


@dataclass(frozen=True)
class PosterFighter:
    name: str
    id: int | None = None
    """This and the rest are set only if they have a public page."""
    record: str = ""
    card: PlayableCard | None = None
    photo: Portrait = ""


@dataclass(frozen=True)
class PosterBout:
    red: PosterFighter
    blue: PosterFighter
    facts: ShowBout | RecordEntry
    """Its kind, method, round, time, discipline and class."""
    result: str = ""
    """The red corner's result."""

    @property
    def winner(self) -> str:
        corners: dict[str, str] = {FightResult.WIN: "red", FightResult.LOSS: "blue"}
        return corners.get(self.result, "") if self.facts.kind == BoutKind.CONTEST else ""

    @property
    def outcome(self) -> str:
        """Return the word for a bout that nobody won, or "" for any other."""
        if self.facts.kind != BoutKind.CONTEST:
            return self.facts.get_kind_display()
        return str(FightResult(self.result).label) if self.result and not self.winner else ""


@dataclass(frozen=True)
class Rise:
    """A card that the show raised a tier, or earned."""

    fighter: PosterFighter
    before: Tier | None
    after: Tier


@dataclass(frozen=True)
class Poster:
    show: Heading
    bouts: list[PosterBout] = field(default_factory=list)
    """The results if there are any, and otherwise the bill."""
    rises: list[Rise] = field(default_factory=list)


class Names:
    """Takes the names of children and of those who have withdrawn out of what a promoter typed."""

    @cached_property
    def _index(self) -> NameIndex:
        return hidden_names()

    def without(self, text: str) -> str:
        stand_in = gettext(RETIRED_FIGHTER)
        for pk in self._index.likely(text):
            text = self._index.finders[pk].replace(text, stand_in)
        return text

    def is_hidden(self, name: str) -> bool:
        return any(self._index.finders[pk].is_name(name) for pk in self._index.likely(name))


def with_results(shows: QuerySet[Show]) -> QuerySet[Any]:
    """Annotate shows with what `headings_of` reads."""
    results = ShowSheet.objects.filter(kind=SheetKind.RESULTS, status=SheetStatus.PUBLISHED)
    return shows.select_related("promoter").annotate(has_results=Exists(results.filter(show=OuterRef("pk"))))


def headings_of(shows: Iterable[Any], names: Names | None = None) -> list[Heading]:
    """Return the headings of shows from `with_results`."""
    names = names or Names()
    return [
        Heading(
            id=show.pk,
            path=show.get_absolute_url(),
            name=names.without(show.name),
            date=show.date,
            venue=names.without(show.venue),
            town=names.without(show.town),
            country=str(show.country),
            place=names.without(show.place),
            promoter=show.promoter,
            discipline=show.discipline,
            discipline_label=show.get_discipline_display(),
            bout_class=show.bout_class,
            is_upcoming=show.is_upcoming,
            has_results=show.has_results,
        )
        for show in shows
    ]


def poster_of(show: Show) -> Poster:
    names = Names()
    [heading] = headings_of(with_results(Show.objects.filter(pk=show.pk)), names)
    kind = SheetKind.RESULTS if heading.has_results else SheetKind.BILL
    sheet = show.sheets.filter(kind=kind, status=SheetStatus.PUBLISHED).first()
    if sheet is None:
        return Poster(heading)
    bouts = sheet.bouts_with_corners()
    return Poster(heading, bill_of(bouts, names)) if sheet.is_bill else _results(heading, bouts)


def _of_adults(bouts: list[ShowBout]) -> list[ShowBout]:
    return [bout for bout in bouts if not any(map(_is_marked_as_child, bout.corners.all()))]


def _is_marked_as_child(corner: ShowCorner) -> bool:
    """Return whether they are protected, or the promoter says that they were under 18 at the show."""
    return corner.is_child or bool(corner.profile and corner.profile.is_protected)


class _Fighters:
    """Describes people as the public may see them, with one query for all their cards."""

    def __init__(self, profiles: Iterable[Profile | None]) -> None:
        ids = [profile.fighter_card_id for profile in profiles if profile]
        self._cards = Card.objects.published().select_related("revision", "profile").in_bulk(ids)

    def of(self, profile: Profile | None, typed: str) -> PosterFighter:
        if profile is None or not profile.listed:
            return PosterFighter(gettext(RETIRED_FIGHTER) if profile and profile.name_is_hidden else typed)
        if card := self._cards.get(profile.fighter_card_id):
            return PosterFighter(profile.name, profile.pk, profile.record, card.playable(), portrait(card))
        return PosterFighter(profile.name, profile.pk, profile.record)


def bill_of(bouts: list[ShowBout], names: Names, *, with_cards: bool = True) -> list[PosterBout]:
    """Return a bill's bouts. Its names are unchecked, so one that may be hidden drops a bout."""
    bouts = _of_adults(bouts)
    corners = [corner for bout in bouts for corner in bout.corners.all()]
    children = Profile.objects.current().exclude(protection="").named(*(corner.name for corner in corners))
    young = set(children.values_list("search_name", flat=True))
    fighters, shown = _Fighters(corner.profile for corner in corners if with_cards), []
    for bout in bouts:
        red, blue = bout.corners.all()
        if not any(search_key(each.name) in young or names.is_hidden(each.name) for each in (red, blue)):
            shown.append(
                PosterBout(fighters.of(red.profile, red.name), fighters.of(blue.profile, blue.name), bout)
            )
    return shown


def _results(heading: Heading, bouts: list[ShowBout]) -> Poster:
    """Return the bouts as the records now have them, so that the page follows an edit or a revocation."""
    bouts = _of_adults(bouts)
    shown = RecordEntry.objects.verified().between_adults().filter(pk__in=[bout.entry_id for bout in bouts])
    entries = shown.select_related("fighter", "opponent").in_bulk()
    fighters = _Fighters(person for each in entries.values() for person in (each.fighter, each.opponent))
    poster, rises = Poster(heading), {}
    for bout in bouts:
        if (entry := entries.get(bout.entry_id)) is None:
            continue
        red, blue = bout.corners.all()
        side = entry.seen_by(entry.fighter_id)
        both = [
            fighters.of(entry.fighter, entry.fighter.name),
            fighters.of(side.opponent, side.opponent_name),
        ]
        is_turned = entry.fighter_id == blue.profile_id or entry.opponent_id == red.profile_id
        first, second = reversed(both) if is_turned else both
        poster.bouts.append(
            PosterBout(first, second, entry, opposite(entry.result) if is_turned else entry.result)
        )
        for corner, fighter in ((red, first), (blue, second)):
            after = Tier(corner.tier_after) if corner.tier_after and fighter.id == corner.profile_id else None
            if after and fighter.card and fighter.card.tier.rank >= after.rank:
                rises[fighter.id] = Rise(
                    fighter, Tier(corner.tier_before) if corner.tier_before else None, after
                )
    poster.rises.extend(sorted(rises.values(), key=lambda rise: -rise.after.rank))
    return poster
