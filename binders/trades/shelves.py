"""Chooses which copies of a binder to lay out on the page where an offer is composed."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from accounts.models import User
from binders.models import Copy, Want
from binders.presenters import with_faces
from registry.models import Card

SHELF_SIZE = 24
LARGEST_SHELF = 192


class Tile(NamedTuple):
    """A copy that can be ticked, with how many of its card the binder holds."""

    copy: Copy
    is_chosen: bool
    held: int
    is_wanted: bool
    """Whether its card is on the want list of whoever would get it."""


class Shelf(NamedTuple):
    tiles: list[Tile]
    has_more: bool


def shelf_of(
    copies: QuerySet[Copy], chosen: Collection[int], wanter: User | None, search: str, size: int
) -> Shelf:
    """Return the chosen copies, then one of each card: the wanted, the doubles and then the newest.

    A search lists every copy of the cards that it finds, so that a particular number can be picked.
    """
    # With no wanter this matches nothing. `none()` would become a constant, by which PostgreSQL cannot sort.
    wants = Want.objects.filter(user=wanter) if wanter else Want.objects.filter(user__isnull=True)
    if search:
        found = Card.objects.filter(pk__in=copies.values("card")).search(search)
        listed = copies.filter(card__in=found).order_by("card__search_name", "card", "serial")
        ids = list(listed.values_list("pk", flat=True)[: size + 1])
    else:
        cards = copies.values("card").annotate(
            held=Count("pk"), newest=Max("pk"), wanted=Exists(wants.filter(card=OuterRef("card")))
        )
        ids = list(cards.order_by("-wanted", "-held", "-newest").values_list("newest", flat=True)[: size + 1])
    loaded = with_faces(copies.filter(Q(pk__in=ids[:size]) | Q(pk__in=chosen))).in_bulk()
    shown = [loaded[pk] for pk in dict.fromkeys([*chosen, *ids[:size]]) if pk in loaded]
    card_ids = {copy.card_id for copy in shown}
    held = dict(copies.filter(card__in=card_ids).values_list("card").annotate(Count("pk")))
    wanted = set(wants.filter(card__in=card_ids).values_list("card", flat=True))
    tiles = [
        Tile(copy, copy.pk in chosen, held.get(copy.card_id, 1), copy.card_id in wanted) for copy in shown
    ]
    return Shelf(tiles, len(ids) > size and size < LARGEST_SHELF)
