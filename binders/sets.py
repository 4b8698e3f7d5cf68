"""The sets that a collector can complete: a discipline, a type of card, a gym or a show.

No set is stored. Each is read from the catalogue or the registry, so it grows and shrinks with them.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Count, QuerySet, TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from binders.models import Copy
from binders.services.copies import collectable_cards_of
from common.api.fields import ID
from common.db.built_once import Among, built_once
from common.errors import NotFound
from games.trading.cards import FighterCard, TechniqueCard
from games.trading.cards.catalogue import catalogue
from games.trading.enums import CardType, Discipline
from registry.models import Membership, Organisation, RecordEntry, Show, ShowCorner
from registry.models.cards import person_on
from registry.models.shows import SheetKind, SheetStatus
from registry.shows.posters import Names

LISTED = 12
"""A binder lists this many gyms and this many shows: those of which it holds the most cards."""

_TYPES = {
    CardType.TRAINING: _("Training"),
    CardType.GEAR: _("Gear"),
    CardType.CORNER: _("House corners"),
    CardType.EVENT: _("Venues and conditions"),
}


class SetKind(TextChoices):
    GYM = "gym", _("Gyms")
    SHOW = "show", _("Shows")
    DISCIPLINE = "discipline", _("Disciplines")
    TYPE = "type", _("Around the ring")


@dataclass(frozen=True)
class CardSet:
    kind: SetKind
    key: str
    name: str
    cards: frozenset[str]


@dataclass(frozen=True)
class Progress:
    """A set, and how many of its cards one binder holds."""

    set: CardSet
    held: int

    @property
    def size(self) -> int:
        return len(self.set.cards)

    @property
    def is_complete(self) -> bool:
        return 0 < self.held == self.size


def sets_of(copies: QuerySet[Copy]) -> list[Progress]:
    """Return the catalogue's sets, and the gyms and shows that these copies have made a start on."""
    # Each step is a query of its own. Given them as one, PostgreSQL reads the whole registry.
    held = set(copies.values_list("card", flat=True).distinct())
    people = set(filter(None, map(person_on, held)))
    gyms = [pk for pk, _count in _most_held(people, kind=SetKind.GYM)]
    shows = [pk for pk, _count in _most_held(people, kind=SetKind.SHOW)]
    sets = [*_gym_sets(gyms), *_show_sets(shows), *_catalogue_sets()]
    found = (Progress(each, len(each.cards & held)) for each in sets)
    return [each for each in found if each.held or each.set.kind in (SetKind.DISCIPLINE, SetKind.TYPE)]


def set_named(kind: str, key: str) -> CardSet:
    """Return the set at an address, or raise `NotFound`."""
    ids = [int(key)] if re.fullmatch(ID, key) else []
    loaders = {SetKind.GYM.value: _gym_sets, SetKind.SHOW.value: _show_sets}
    for each in loaders[kind](ids) if kind in loaders else _catalogue_sets():
        if (each.kind, each.key) == (kind, key):
            return each
    raise NotFound(gettext("There is no such set."))


def _catalogue_sets() -> list[CardSet]:
    members = _catalogue_members()
    return [
        *(CardSet(SetKind.DISCIPLINE, each.value, each.label, members[each]) for each in Discipline),
        *(CardSet(SetKind.TYPE, type.value, str(name), members[type]) for type, name in _TYPES.items()),
    ]


@cache
def _catalogue_members() -> dict[str, frozenset[str]]:
    members = defaultdict(set)
    for card in catalogue().values():
        for key in card.disciplines if isinstance(card, FighterCard | TechniqueCard) else [card.type]:
            members[key].add(card.id)
    return {key: frozenset(ids) for key, ids in members.items()}


def _places(kind: SetKind) -> tuple[QuerySet[Any], str]:
    """Return the rows that put a `profile` in a gym's or a show's set, and the column for the set's id."""
    if kind == SetKind.GYM:
        return Membership.objects.settled(), "gym"
    results = {"bout__sheet__kind": SheetKind.RESULTS, "bout__sheet__status": SheetStatus.PUBLISHED}
    return ShowCorner.objects.filter(**results), "bout__sheet__show"


@built_once
def _most_held(people: Collection[int], *, kind: SetKind) -> QuerySet[Any, Any]:
    places, column = _places(kind)
    theirs = places.filter(Among("profile", people)).values_list(column)
    counted: QuerySet[Any, Any] = theirs.annotate(held=Count("profile", distinct=True))
    return counted.order_by("-held", f"-{column}_id")[:LISTED]


def _gym_sets(ids: Collection[int]) -> list[CardSet]:
    gyms, cards = dict(_gym_names(ids)), _cards_by_set(_gym_members(ids), list(CardType))
    return [CardSet(SetKind.GYM, str(pk), gyms[pk], cards[pk]) for pk in ids if pk in gyms]


@built_once
def _gym_names(ids: Collection[int]) -> QuerySet[Organisation, Any]:
    return Organisation.objects.public().gyms().filter(Among("pk", ids)).values_list("pk", "name")


@built_once
def _gym_members(ids: Collection[int]) -> QuerySet[Any, Any]:
    places, gym = _places(SetKind.GYM)
    return places.filter(Among(gym, ids)).values_list(gym, "profile")


def _show_sets(ids: Collection[int]) -> list[CardSet]:
    shows, names = dict(_show_names(ids)), Names()
    cards = _cards_by_set(_show_fighters(shows), [CardType.FIGHTER])
    return [CardSet(SetKind.SHOW, str(pk), names.without(shows[pk]), cards[pk]) for pk in ids if pk in shows]


@built_once
def _show_names(ids: Collection[int]) -> QuerySet[Show, Any]:
    return Show.objects.public().filter(Among("pk", ids)).values_list("pk", "name")


def _show_fighters(ids: Collection[int]) -> list[tuple[int, int | None]]:
    """Return each show's id with each person on its page, which leaves out any bout with a child."""
    rows = _show_corners(ids)
    shown = {entry for (entry,) in _entries_of_adults({entry for _show, _profile, entry, _is_child in rows})}
    shown -= {entry for _show, _profile, entry, is_child in rows if is_child}
    return [(show, profile) for show, profile, entry, _is_child in rows if entry in shown]


@built_once
def _show_corners(ids: Collection[int]) -> QuerySet[Any, Any]:
    corners, show = _places(SetKind.SHOW)
    return corners.filter(Among(show, ids)).values_list(show, "profile", "bout__entry", "is_child")


@built_once
def _entries_of_adults(ids: Collection[int]) -> QuerySet[RecordEntry, Any]:
    return RecordEntry.objects.verified().between_adults().filter(Among("pk", ids)).values_list("pk")


def _cards_by_set(
    places: Iterable[tuple[int, int | None]], types: Collection[CardType]
) -> defaultdict[int, frozenset[str]]:
    """Return each set's cards that can be collected, given pairs of a set's id and a person's."""
    sets_of_person = defaultdict(list)
    for pk, profile in places:
        if profile:
            sets_of_person[profile].append(pk)
    found: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
    for profile, card_id, type in collectable_cards_of(sets_of_person):
        if type in types:
            for pk in sets_of_person[profile]:
                found[pk] |= {card_id}
    return found
