"""Checks copies against their ledger and their series, for `audit`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet

from binders.models import Copy, LedgerEntry, Pack, Series, Step
from binders.models.copies import OWN_SERIAL
from registry.models import Card

_FIRST_STEPS = (Step.PACK, Step.NUMBER_ONE, Step.PRINTED)


def copy_problems(copy_ids: Sequence[int]) -> Iterator[str]:
    """Yield whatever these copies' histories fail to account for. The ids are a run in ascending order."""
    span = (copy_ids[0], copy_ids[-1])
    histories = defaultdict(list)
    entries = LedgerEntry.objects.filter(copy__gte=span[0], copy__lte=span[1]).order_by("pk")
    for entry in entries.values_list("copy", "step", "giver", "receiver", "serial", named=True):
        histories[entry.copy].append(entry)
    copies = Copy.objects.filter(pk__range=span).annotate(is_active=F("owner__is_active")).order_by("pk")
    for copy in copies.values_list("pk", "owner", "serial", "acquired_by", "is_active", named=True):
        for fault in _faults(copy, histories[copy.pk]):
            yield f"Copy {copy.pk}: {fault}."


def _faults(copy: Any, history: Sequence[Any]) -> Iterator[str]:
    if not history or history[0].step not in _FIRST_STEPS or history[0].giver:
        yield "the ledger does not say how it was made"
        return
    for before, entry in pairwise(history):
        if entry.giver != before.receiver:
            yield f"{_who(entry.giver)} passed it on while {_who(before.receiver)} held it"
        if entry.serial != before.serial and entry.step != Step.RENUMBERED:
            yield f"its number changed from {before.serial} to {entry.serial} with no merge"
    last = history[-1]
    if copy.owner != last.receiver:
        yield f"{_who(copy.owner)} holds it, but the ledger gives it to {_who(last.receiver)}"
    if copy.serial != last.serial:
        yield f"it is No. {copy.serial}, but the ledger says No. {last.serial}"
    if copy.acquired_by != (step := [each.step for each in history if each.step != Step.RENUMBERED][-1]):
        yield f"it is marked “{copy.acquired_by}”, but the ledger says “{step}”"
    if copy.is_active is False:
        yield "a deleted account holds it"


def _who(user_id: int | None) -> str:
    return f"account {user_id}" if user_id else "nobody"


def numbering_problems(profile_ids: Collection[int]) -> Iterator[str]:
    """Yield what is wrong with the serial numbers of these people's cards, or with their No. 1."""
    cards = Card.objects.filter(profile__in=profile_ids)
    yield from _gaps(cards.filter(profile__merged_into=None), OWN_SERIAL)
    holders = dict(Copy.objects.filter(card__in=cards, serial=OWN_SERIAL).values_list("card", "owner"))
    for id, published, owner in cards.order_by("pk").values_list("pk", "published", "profile__owner"):
        if (published or id in holders) and holders.get(id) != owner:
            yield f"Card {id}: {_who(holders.get(id))} holds No. 1, which is for {_who(owner)}."


def catalogue_numbering_problems(card_ids: Collection[str]) -> Iterator[str]:
    return _gaps(Card.objects.filter(pk__in=card_ids), 0)


def _gaps(cards: QuerySet[Card], kept_back: int) -> Iterator[str]:
    """Yield a line for each card whose copies are not exactly the numbers that its series has given out."""
    given = dict(Series.objects.filter(card__in=cards).values_list("card", "last_serial"))
    copies = Copy.objects.filter(card__in=cards, serial__gt=kept_back).values_list("card")
    found = {id: (count, highest) for id, count, highest in copies.annotate(Count("pk"), Max("serial"))}
    for id in sorted(given.keys() | found.keys()):
        last, (count, highest) = given.get(id, kept_back), found.get(id, (0, kept_back))
        if (count, highest) != (last - kept_back, last):
            yield f"Card {id}: its numbers run to {last}, but {count} copies were found, up to No. {highest}."


def pack_problems(pack_ids: Sequence[int]) -> Iterator[str]:
    """Yield a line for each pack that is open and made no copies, or is unopened and made some."""
    packs = Pack.objects.filter(pk__range=(pack_ids[0], pack_ids[-1])).annotate(made=Count("copies"))
    wrong = packs.filter(Q(opened_at=None, made__gt=0) | Q(opened_at__isnull=False, made=0))
    for pack in wrong.order_by("pk"):
        state = "open" if pack.opened_at else "unopened"
        yield f"Pack {pack.pk}: it is {state}, and made {pack.made} copies."
