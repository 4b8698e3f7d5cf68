"""Makes copies and moves them between owners, writing the ledger as it does.

Whatever changes copies takes its locks in one order: accounts, profiles, series, and then copies.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from binders.models import Copy, LedgerEntry, Pack, Series, Step, Want
from binders.models.copies import OWN_SERIAL, collectable
from binders.signals import copies_moved
from common.db.built_once import Among, built_once
from common.errors import Conflict
from registry.models import Card, Profile


class NotCollectable(Conflict):
    """The card is retired or a child's, or its person has opted out. The message does not say which."""

    code = "not_collectable"

    def __init__(self) -> None:
        super().__init__(_("That card cannot be collected."))


class CopyHasMoved(Conflict):
    code = "copy_moved"


class Move(NamedTuple):
    """A copy's passage from one account to another, by their ids. None stands for nobody."""

    copy: int
    giver: int | None
    receiver: int | None


@built_once
def collectable_cards_of(people: Collection[int]) -> QuerySet[Card, Any]:
    """Return the person, id and type of each of these people's cards that may be collected."""
    # The caller picks the type. Asked for one, SQLite would read every card of it.
    return Card.objects.filter(collectable(), Among("profile", people)).values_list("profile", "pk", "type")


def lock_accounts(user_ids: Iterable[int]) -> dict[int, User]:
    """Lock these accounts against deletion and each other's packs and trades, and return them by id."""
    locked = User.objects.select_for_update(no_key=True).filter(pk__in=set(user_ids)).order_by("pk")
    return {user.pk: user for user in locked}


def lock_copies(copy_ids: Iterable[int]) -> dict[int, Copy]:
    """Lock these copies, and return those that exist by id."""
    locked = Copy.objects.select_for_update(no_key=True).filter(pk__in=set(copy_ids)).order_by("pk")
    return {copy.pk: copy for copy in locked}


def lock_people_on(card_ids: Collection[str]) -> None:
    """Lock the profiles behind these cards, so that none is merged, withdrawn or opted out meanwhile."""
    people = Profile.objects.filter(pk__in=Card.objects.filter(pk__in=card_ids).values("profile"))
    list(people.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def lock_series(cards: Collection[Card]) -> dict[str, Series]:
    """Lock these cards' series, starting any that is new, and return them by the card's id."""
    starts = {card.pk: OWN_SERIAL if card.profile_id else 0 for card in cards}
    new = [Series(card_id=id, last_serial=start) for id, start in sorted(starts.items())]
    Series.objects.bulk_create(new, ignore_conflicts=True)
    locked = Series.objects.select_for_update().filter(card__in=starts).order_by("pk")
    return {series.card_id: series for series in locked}


def take_serials(cards: Sequence[Card]) -> list[int]:
    """Return the next serial number for each of these cards in turn. A card may be listed many times."""
    series, serials = lock_series(cards), []
    for card in cards:
        series[card.pk].last_serial += 1
        serials.append(series[card.pk].last_serial)
    Series.objects.bulk_create(
        series.values(), update_conflicts=True, unique_fields=["card"], update_fields=["last_serial"]
    )
    return serials


@transaction.atomic
def make_copies(
    card_ids: Sequence[str],
    owner: User | None,
    step: Step,
    *,
    ref: int | None = None,
    pack: Pack | None = None,
) -> list[Copy]:
    """Make the next numbered copy of each card, stamped with its tier today. A card may be listed many times.

    It raises `NotCollectable`, and makes none, if any of the cards may not be collected.
    """
    wanted = set(card_ids)
    lock_people_on(wanted)
    found = Card.objects.filter(collectable()).in_bulk(wanted)
    if len(found) != len(wanted):
        raise NotCollectable
    cards, now = [found[id] for id in card_ids], timezone.now()
    shared = {"owner": owner, "pack": pack, "acquired_by": step, "made_at": now, "acquired_at": now}
    copies = [
        Copy(card=card, serial=serial, stamp_tier=card.tier, **shared)
        for card, serial in zip(cards, take_serials(cards), strict=True)
    ]
    return store_new(copies, pack.pk if pack else ref)


def store_new(copies: Sequence[Copy], ref: int | None = None) -> list[Copy]:
    """Store copies that already have their numbers, each with the first entry of its history."""
    stored = Copy.objects.bulk_create(copies)
    LedgerEntry.objects.bulk_create(_entry(copy, None, ref) for copy in stored)
    _cross_off_wants(stored)
    return stored


@transaction.atomic
def move_copies(moves: Sequence[Move], step: Step, *, ref: int | None = None) -> list[Copy]:
    """Make all of these moves or none, and return the copies. The caller checks that they are allowed.

    It raises `CopyHasMoved` if a copy is not with its giver, or is listed twice.
    """
    copies, now = lock_copies(move.copy for move in moves), timezone.now()
    if len(copies) != len(moves) or any(copies[move.copy].owner_id != move.giver for move in moves):
        raise CopyHasMoved(_("One of these copies has changed hands."))
    arriving = defaultdict(list)
    for move in moves:
        copy = copies[move.copy]
        copy.owner_id, copy.acquired_by, copy.acquired_at, copy.showcased_at = move.receiver, step, now, None
        arriving[move.receiver].append(copy.pk)
    for receiver, ids in arriving.items():
        Copy.objects.filter(pk__in=ids).update(
            owner=receiver, acquired_by=step, acquired_at=now, showcased_at=None
        )
    LedgerEntry.objects.bulk_create(_entry(copies[move.copy], move.giver, ref) for move in moves)
    _cross_off_wants(copies.values())
    if copies:
        copies_moved.send(Copy, copy_ids=list(copies), step=step, ref=ref)
    return [copies[move.copy] for move in moves]


def _entry(copy: Copy, giver: int | None, ref: int | None) -> LedgerEntry:
    return LedgerEntry(
        copy=copy,
        step=copy.acquired_by,
        at=copy.acquired_at,
        giver_id=giver,
        receiver_id=copy.owner_id,
        ref=ref,
        serial=copy.serial,
    )


def _cross_off_wants(copies: Iterable[Copy]) -> None:
    arrived = defaultdict(set)
    for copy in copies:
        if copy.owner_id:
            arrived[copy.owner_id].add(copy.card_id)
    for owner, cards in arrived.items():
        Want.objects.filter(user=owner, card__in=cards).delete()
