"""Finds collectors who have what the user wants, and want what the user has.

A common card has too many holders to read. So candidates are sampled from both ends, the holders of each
wanted card and those who want a card of the user's, and only they are compared in full.
"""

from collections import defaultdict
from functools import reduce
from itertools import combinations, product
from operator import or_
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from accounts.services.standing import kept_apart_from
from binders.models import Copy, Series, Step, Want
from binders.models.copies import collectable
from binders.trades.access import is_even_if_new, require_trader
from registry.models import Card

MOST_SUGGESTIONS = 10
COPIES_A_SIDE = 3
WANTS_READ = 30
OWN_CARDS_READ = 300
HOLDERS_A_CARD = 10
WANTERS_READ = 200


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
    wants = user.wants.filter(collectable("card")).order_by("-pk")
    wanted = list(wants.values_list("card", flat=True)[:WANTS_READ])
    own = _own_holdings(user)
    candidates = _open_to_offers(user, _holders(wanted) | _wanters(list(own)))

    give: _Holdings = defaultdict(list)
    take: _Holdings = defaultdict(list)
    for wanter, card in Want.objects.filter(user__in=candidates, card__in=list(own)).values_list(
        "user", "card"
    ):
        give[wanter].append(own[card])
    theirs = Copy.objects.filter(owner__in=candidates, card__in=wanted).exclude(acquired_by=Step.NUMBER_ONE)
    for owner, _card, *holding in _counted(theirs):
        take[owner].append(_Holding(*holding))

    def promise(pk: int) -> tuple[int, ...]:
        doubles = sum(holding.copies > 1 for holding in give[pk] + take[pk])
        return min(len(give[pk]), len(take[pk])), bool(take[pk]), doubles, pk

    best = sorted(give.keys() | take.keys(), key=promise, reverse=True)[:MOST_SUGGESTIONS]
    found = _loaded({pk: (_sparest(give[pk]), _sparest(take[pk])) for pk in best})
    return [_evened(user, each) for each in found]


def _own_holdings(user: User) -> dict[str, _Holding]:
    """Return the tradeable ones among the cards of which the user holds the most."""
    counted = _counted(user.copies.exclude(acquired_by=Step.NUMBER_ONE))[:OWN_CARDS_READ]
    held = {card: _Holding(*holding) for _owner, card, *holding in counted}
    tradeable = Card.objects.filter(collectable(), pk__in=held).values_list("pk", flat=True)
    return {card: held[card] for card in tradeable}


def _counted(copies: QuerySet[Copy]) -> QuerySet[Copy, tuple[int, str, int, int]]:
    """Return each owner and card with its holding, the largest first. A showcased copy is not spare."""
    spare = copies.filter(showcased_at=None).values("owner", "card")
    counted = spare.annotate(copies=Count("pk"), newest=Max("pk")).order_by("-copies", "-newest")
    return counted.values_list("owner", "card", "copies", "newest")


def _holders(card_ids: list[str]) -> set[int]:
    """Return the owners of each card's newest copies, who are the likeliest to be about."""
    owned = Copy.objects.filter(owner__isnull=False)
    serials = owned.filter(card=OuterRef("card")).order_by("-serial").values("serial")
    oldest_read = Subquery(serials[HOLDERS_A_CARD - 1 : HOLDERS_A_CARD])
    floors = Series.objects.filter(card__in=card_ids).values_list("card", oldest_read)
    if not (samples := [Q(card=card, serial__gte=floor or 1) for card, floor in floors]):
        return set()
    return set(owned.filter(reduce(or_, samples)).values_list("owner", flat=True))


def _wanters(card_ids: list[str]) -> set[int]:
    return set(Want.objects.filter(card__in=card_ids).values_list("user", flat=True)[:WANTERS_READ])


def _open_to_offers(user: User, ids: set[int]) -> list[int]:
    """Return those of these accounts that show their binders and could trade with the user."""
    accounts = User.objects.filter(pk__in=ids - {user.pk}, is_active=True, suspended_at=None)
    closed = Q(binder__public=False) | Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return list(accounts.exclude(closed | kept_apart_from(user, "pk")).values_list("pk", flat=True))


def _sparest(holdings: list[_Holding]) -> list[int]:
    """Return the ids of a few copies, doubles first."""
    return [each.newest for each in sorted(holdings, reverse=True)[:COPIES_A_SIDE]]


def _evened(user: User, found: Suggestion) -> Suggestion:
    """Cut a suggestion to as many copies to give as to take, choosing a swap that a first week allows."""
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
