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
from binders.models.copies import collectable
from common.api.fields import ID
from common.errors import NotFound
from games.trading.cards import FighterCard, TechniqueCard
from games.trading.cards.catalogue import catalogue
from games.trading.enums import CardType, Discipline
from registry.models import Card, Membership, Organisation, RecordEntry, Show, ShowCorner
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
    people = list(Card.objects.filter(pk__in=held, profile__isnull=False).values_list("profile", flat=True))
    gyms = _most_held(_gym_places(), "gym", people)
    shows = _most_held(_show_corners(), "bout__sheet__show", people)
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


def _gym_places() -> QuerySet[Membership]:
    return Membership.objects.settled()


def _show_corners() -> QuerySet[ShowCorner]:
    return ShowCorner.objects.filter(
        bout__sheet__kind=SheetKind.RESULTS, bout__sheet__status=SheetStatus.PUBLISHED
    )


def _show_places(ids: Collection[int]) -> list[tuple[int, int | None]]:
    """Return each show's id with each person on its page, which leaves out any bout with a child."""
    corners = _show_corners().filter(bout__sheet__show__in=ids)
    rows = list(corners.values_list("bout__sheet__show", "profile", "bout__entry", "is_child"))
    entries = RecordEntry.objects.verified().between_adults().filter(pk__in={row[2] for row in rows})
    shown = set(entries.values_list("pk", flat=True)) - {
        entry for *_place, entry, is_child in rows if is_child
    }
    return [(show, profile) for show, profile, entry, _is_child in rows if entry in shown]


def _most_held(places: QuerySet[Any], column: str, people: Collection[int | None]) -> list[int]:
    counted = places.filter(profile__in=people).values(column).annotate(held=Count("profile", distinct=True))
    return [row[column] for row in counted.order_by("-held", f"-{column}_id")[:LISTED]]


def _gym_sets(ids: Collection[int]) -> list[CardSet]:
    gyms = Organisation.objects.public().gyms().in_bulk(ids)
    cards = _cards_by_set(_gym_places().filter(gym__in=ids).values_list("gym", "profile"), CardType)
    return [CardSet(SetKind.GYM, str(pk), gyms[pk].name, cards[pk]) for pk in ids if pk in gyms]


def _show_sets(ids: Collection[int]) -> list[CardSet]:
    shows, names = Show.objects.public().in_bulk(ids), Names()
    cards = _cards_by_set(_show_places(shows), [CardType.FIGHTER])
    return [
        CardSet(SetKind.SHOW, str(pk), names.without(shows[pk].name), cards[pk]) for pk in ids if pk in shows
    ]


def _cards_by_set(
    places: Iterable[tuple[int, int | None]], types: Iterable[CardType]
) -> defaultdict[int, frozenset[str]]:
    """Return each set's cards that can be collected, given pairs of a set's id and a person's."""
    sets_of_person = defaultdict(list)
    for pk, profile in places:
        sets_of_person[profile].append(pk)
    cards = Card.objects.filter(collectable(), profile__in=list(sets_of_person), type__in=list(types))
    found: defaultdict[int, frozenset[str]] = defaultdict(frozenset)
    for card_id, profile in cards.values_list("pk", "profile"):
        for pk in sets_of_person[profile]:
            found[pk] |= {card_id}
    return found
