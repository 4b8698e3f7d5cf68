"""Finds collectors who have what the user wants, and want what the user has.

A common card has too many holders to read. So candidates are sampled from both ends, the holders of each
wanted card and those who want a card of the user's, and only those who want the most are compared in full.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import reduce
from itertools import combinations, product
from operator import or_
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from accounts.services.standing import kept_apart_from
from binders.models import Copy, Series, Step, Want
from binders.models.copies import collectable
from binders.trades.access import is_even_if_new, require_trader
from common.db.built_once import Among, built_once
from registry.models import Card

MOST_SUGGESTIONS = 10
COPIES_A_SIDE = 3
WANTS_READ = 30
OWN_CARDS_READ = 300
HOLDERS_A_CARD = 10
WANTERS_READ = 200
BINDERS_READ = 20
"""This many of the sampled holders are compared in full, and this many of all the candidates."""


class Suggestion(NamedTuple):
    """A collector, with the copies that an offer to them could hold. One side may be empty."""

    collector: User
    give: list[Copy]
    take: list[Copy]

    @property
    def query(self) -> str:
        """Return the query string that ticks these copies on the page for a new offer."""
        return urlencode(
            [*(("give", copy.pk) for copy in self.give), *(("take", copy.pk) for copy in self.take)]
        )


class _Holding(NamedTuple):
    """How many copies of a card somebody could part with, and the id of the newest."""

    copies: int
    newest: int


_Holdings = defaultdict[int, list[_Holding]]


def suggestions_for(user: User) -> list[Suggestion]:
    """Return the best partners: those with whom each side has something for the other come first."""
    require_trader(user)
    wanted = [card for (card,) in _latest_wants(user.pk)]
    own, holders = _own_holdings(user), _holders(wanted)
    wanters = {pk for (pk,) in _wanters(own)}
    candidates = [pk for (pk,) in _open_to_offers(user.pk, holders | wanters)]

    give: _Holdings = defaultdict(list)
    take: _Holdings = defaultdict(list)
    wants = Want.objects.filter(user__in=candidates, card__in=list(own))
    for wanter, card in wants.values_list("user", "card"):
        give[wanter].append(own[card])
    keenest = sorted(candidates, key=lambda pk: (len(give.get(pk, ())), pk), reverse=True)
    compared = {*keenest[:BINDERS_READ], *[pk for pk in keenest if pk in holders][:BINDERS_READ]}
    for owner, _card, *holding in _counted(Copy.objects.filter(owner__in=compared, card__in=wanted)):
        take[owner].append(_Holding(*holding))

    def merit(pk: int) -> tuple[int, ...]:
        doubles = sum(holding.copies > 1 for holding in give[pk] + take[pk])
        return min(len(give[pk]), len(take[pk])), bool(take[pk]), doubles, pk

    best = sorted(give.keys() | take.keys(), key=merit, reverse=True)[:MOST_SUGGESTIONS]
    found = _loaded({pk: (_best_to_spare(give[pk]), _best_to_spare(take[pk])) for pk in best})
    return [_like_for_like(user, each) for each in found]


@built_once
def _latest_wants(user: int) -> QuerySet[Want, Any]:
    return (
        Want.objects.filter(collectable("card"), user=user).order_by("-pk").values_list("card")[:WANTS_READ]
    )


def _own_holdings(user: User) -> dict[str, _Holding]:
    """Return the tradeable ones among the cards of which the user holds the most."""
    held = {card: _Holding(*holding) for _owner, card, *holding in _most_held(user.pk)}
    return {card: held[card] for (card,) in _tradeable(held)}


@built_once
def _most_held(user: int) -> QuerySet[Copy, Any]:
    return _counted(Copy.objects.filter(owner=user)).order_by("-copies", "-newest")[:OWN_CARDS_READ]


@built_once
def _tradeable(card_ids: Collection[str]) -> QuerySet[Card, Any]:
    return Card.objects.filter(collectable(), Among("pk", card_ids)).values_list("pk")


def _counted(copies: QuerySet[Copy]) -> QuerySet[Any, tuple[int, str, int, int]]:
    """Return each owner and card with its holding. Neither a showcased copy nor a No. 1 is spare."""
    spare = copies.filter(showcased_at=None).exclude(acquired_by=Step.NUMBER_ONE)
    return spare.values_list("owner", "card").annotate(copies=Count("pk"), newest=Max("pk"))


def _holders(card_ids: list[str]) -> set[int]:
    """Return the owners of each card's newest copies, who are the likeliest to be still active."""
    floors = _oldest_serials_read(card_ids, most=HOLDERS_A_CARD)
    if not (samples := [Q(card=card, serial__gte=floor or 1) for card, floor in floors]):
        return set()
    return set(Copy.objects.filter(reduce(or_, samples), owner__isnull=False).values_list("owner", flat=True))


@built_once
def _oldest_serials_read(card_ids: Collection[str], *, most: int) -> QuerySet[Series, Any]:
    owned = Copy.objects.filter(owner__isnull=False, card=OuterRef("card"))
    oldest = Subquery(owned.order_by("-serial").values("serial")[most - 1 : most])
    return Series.objects.filter(Among("card", card_ids)).values_list("card", oldest)


@built_once
def _wanters(card_ids: Collection[str]) -> QuerySet[Want, Any]:
    return Want.objects.filter(Among("card", card_ids)).values_list("user")[:WANTERS_READ]


@built_once
def _open_to_offers(user: int, ids: Collection[int]) -> QuerySet[User, Any]:
    """Return those of these accounts that show their binders and could trade with the user."""
    accounts = User.objects.filter(Among("pk", ids), is_active=True, suspended_at=None).exclude(pk=user)
    closed = Q(binder__public=False) | Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return accounts.exclude(closed | kept_apart_from(user, "pk")).values_list("pk")


def _best_to_spare(holdings: list[_Holding]) -> list[int]:
    """Return the ids of a few copies, doubles first."""
    return [each.newest for each in sorted(holdings, reverse=True)[:COPIES_A_SIDE]]


def _like_for_like(user: User, found: Suggestion) -> Suggestion:
    """Cut a suggestion so that both sides have as many copies, in a swap that a new account may make."""
    other, most = found.collector, min(len(found.give), len(found.take))
    for size in range(most, 0, -1):
        for give, take in product(combinations(found.give, size), combinations(found.take, size)):
            if is_even_if_new(user, give, take) and is_even_if_new(other, take, give):
                return Suggestion(other, list(give), list(take))
    return Suggestion(other, found.give[:most], found.take[:most]) if most else found


def _loaded(sides: dict[int, tuple[list[int], list[int]]]) -> list[Suggestion]:
    collectors = User.objects.in_bulk(sides)
    ids = {pk for give, take in sides.values() for pk in give + take}
    copies = Copy.objects.select_related("card__revision", "card__profile").in_bulk(ids)
    return [
        Suggestion(collectors[pk], [copies[id] for id in give], [copies[id] for id in take])
        for pk, (give, take) in sides.items()
    ]
