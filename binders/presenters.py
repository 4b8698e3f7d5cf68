"""Gathers what the pages and the API show of a binder, a copy and a pack."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Min, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from binders.models import Copy, LedgerEntry, OptOut, Pack, Step
from binders.models.copies import OWN_SERIAL
from binders.services.access import is_open_to
from binders.services.people import holders_of
from registry.models import Card, Profile


def _of_card(column: str) -> Subquery:
    """Look up a column of each row's card. For a join, PostgreSQL would read every card on the site."""
    return Subquery(Card.objects.filter(pk=OuterRef("card")).values(column))


ORDERS: dict[str, tuple[Any, ...]] = {
    "newest": ("-newest", "card_id"),
    "tier": (_of_card("tier_rank").desc(), _of_card("search_name").asc(), "card_id"),
    "name": (_of_card("search_name").asc(), "card_id"),
}


def with_faces(copies: QuerySet[Copy]) -> QuerySet[Copy]:
    """Load with each copy all that the `copy_face` tag reads."""
    return copies.select_related("card__revision", "card__profile")


class Pocket(NamedTuple):
    """One card's place in a binder. It shows the copy with the lowest number, and counts them all."""

    copy: Copy
    held: int


@dataclass(frozen=True)
class Totals:
    copies: int
    cards: int

    @property
    def doubles(self) -> int:
        return self.copies - self.cards


def totals_of(copies: QuerySet[Copy]) -> Totals:
    return Totals(**copies.aggregate(copies=Count("pk"), cards=Count("card", distinct=True)))


def by_card(copies: QuerySet[Copy], *, show: str = "", search: str = "", order: str = "") -> QuerySet[Any]:
    """Return a row for each card among these copies, for `pockets_of`. `show` is "people" or "doubles"."""
    if search.strip():
        found = Card.objects.filter(pk__in=copies.values("card")).search(search)
        # Listed, the search runs once for both the count of pages and the page.
        copies = copies.filter(card__in=list(found.values_list("pk", flat=True)))
    if show == "people":
        copies = copies.exclude(card__in=Card.objects.filter(profile=None))
    rows = copies.values("card").annotate(held=Count("pk"), lowest=Min("serial"), newest=Max("acquired_at"))
    rows = rows.filter(held__gt=1) if show == "doubles" else rows
    return rows.order_by(*ORDERS.get(order, ORDERS["newest"]))


def pockets_of(rows: Iterable[Mapping[str, Any]]) -> list[Pocket]:
    if not (rows := list(rows)):
        return []
    lowest = reduce(or_, (Q(card=row["card"], serial=row["lowest"]) for row in rows))
    copies = {copy.card_id: copy for copy in with_faces(Copy.objects.filter(lowest))}
    # A merge may have renumbered a copy since the rows were read.
    return [Pocket(copies[row["card"]], row["held"]) for row in rows if row["card"] in copies]


def showcase_of(copies: QuerySet[Copy]) -> list[Copy]:
    return list(with_faces(copies.exclude(showcased_at=None)).order_by("showcased_at", "pk"))


class Pull(NamedTuple):
    """A copy as it came out of a pack."""

    copy: Copy
    is_new: bool
    """Whether the collector holds no copy of its card that came before it."""


def pulls_of(pack: Pack) -> list[Pull]:
    copies = list(with_faces(pack.copies.order_by("pk")))
    earlier = Copy.objects.filter(owner=pack.user_id, acquired_at__lt=pack.opened_at)
    had = set(earlier.filter(card__in=[copy.card_id for copy in copies]).values_list("card", flat=True))
    pulls = []
    for copy in copies:
        pulls.append(Pull(copy, copy.card_id not in had))
        had.add(copy.card_id)
    return pulls


class HistoryLine(NamedTuple):
    """An entry of the ledger as one viewer may read it."""

    at: datetime
    step: Step
    serial: int
    receiver: User | None
    """Whom the copy went to, if their binder is open to the viewer."""


def history_of(copy: Copy, viewer: User | None) -> list[HistoryLine]:
    def named(entry: LedgerEntry) -> User | None:
        # Only the present holder of a No. 1 has chosen to be known as the person on the card.
        is_secret = entry.step == Step.NUMBER_ONE and entry.receiver_id != copy.owner_id
        is_open = entry.receiver and not is_secret and is_open_to(viewer, entry.receiver)
        return entry.receiver if is_open else None

    entries = copy.history.select_related("receiver__binder").order_by("pk")
    return [HistoryLine(entry.at, Step(entry.step), entry.serial, named(entry)) for entry in entries]


def tier_when_acquired(copy: Copy) -> str:
    """Return the tier that a person's card had when this copy came to its present owner."""
    if copy.acquired_by in (Step.PACK, Step.NUMBER_ONE):
        return copy.stamp_tier
    earlier = copy.card.revisions.filter(created_at__lte=copy.acquired_at).order_by("-number")
    return earlier.values_list("tier", flat=True).first() or copy.stamp_tier


def lowest_copies(copies: QuerySet[Copy], card_ids: Collection[str]) -> dict[str, Copy]:
    """Return, for each of these cards that is among the copies, the one with the lowest number."""
    return {copy.card_id: copy for copy in copies.filter(card__in=card_ids).order_by("-serial")}


def best_cards(copies: QuerySet[Copy], count: int) -> list[Card]:
    """Return the published cards that stand for a binder: its showcase, then real people, then high tiers."""
    order = (F("showcased_at").asc(nulls_last=True), "of_catalogue", "-card__tier_rank", "serial", "pk")
    published = copies.filter(card__published=True).alias(of_catalogue=Q(card__profile=None))
    best = with_faces(published).order_by(*order)[: 10 * count]
    return list(dict.fromkeys(copy.card for copy in best))[:count]


class CollectedCard(NamedTuple):
    card: Card
    holders: int
    number_one: Copy | None
    """The person's own copy, if they have an account to hold it."""


class Collected(NamedTuple):
    """What a person is told about the collecting of their cards."""

    profile: Profile
    opted_out: bool
    cards: list[CollectedCard]


def collected(profile: Profile) -> Collected:
    cards = list(profile.cards.published().select_related("revision", "profile").order_by("-type"))
    own = with_faces(Copy.objects.filter(card__in=cards, serial=OWN_SERIAL, owner__isnull=False))
    number_ones = {copy.card_id: copy for copy in own}
    return Collected(
        profile,
        OptOut.objects.filter(profile=profile).exists(),
        [CollectedCard(card, holders_of(card), number_ones.get(card.pk)) for card in cards],
    )
