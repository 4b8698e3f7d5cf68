"""Keeps copies in step with the people on them: their No. 1, merges, rises and opting out.

The registry has locked the profiles by the time that it sends the signals which lead here.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.news.outbox import Item, announce_all
from binders import notifications
from binders.models import Copy, LedgerEntry, OptOut, Step, Want
from binders.models.copies import OWN_SERIAL, collectable
from binders.services.copies import Move, lock_copies, lock_series, move_copies, store_new, take_serials
from binders.trades.lapsing import lapse_offers_of_merged_card, lapse_offers_of_uncollectable_cards
from common import audit
from games.trading.enums import Tier
from registry.models import Card, CardRevision, Profile
from registry.services.access import lock_profile, require_editor_or_manager

_ROWS_A_STATEMENT = 500


def update_copies(card_ids: Collection[str]) -> None:
    """Bring copies into line with these people's cards, which have just been issued or revised."""
    _move_merged_copies(Card.objects.filter(pk__in=card_ids).values_list("profile", flat=True))
    settle_number_ones(Card.objects.filter(pk__in=card_ids))
    _announce_rises(card_ids)


def merge_copies(keep: Profile, duplicate: Profile) -> None:
    """Give the kept profile the duplicate's copies, and its wish not to be collected."""
    if OptOut.objects.filter(profile=duplicate).exists():
        OptOut.objects.get_or_create(profile=keep)
    settle_number_ones(duplicate.cards.all())
    _move_merged_copies([keep.pk])
    settle_number_ones(keep.cards.all())


def settle_number_ones(cards: QuerySet[Card]) -> None:
    """Give No. 1 of each of these cards to its person's account, or to nobody if they have none."""
    number_ones = Copy.objects.filter(serial=OWN_SERIAL, card__profile__isnull=False)
    owners = number_ones.filter(card__in=cards).values_list("pk", "owner", "card__profile__owner")
    moves = [move for move in map(Move._make, owners) if move.giver != move.receiver]
    if moves:
        move_copies(moves, Step.NUMBER_ONE)
    owed = cards.filter(~Exists(number_ones.filter(card=OuterRef("pk"))), published=True)
    # No. 1 is set aside at the first issue, so that is its stamp however late it is claimed.
    issues = CardRevision.objects.filter(card__in=owed, card__profile__owner__isnull=False, number=1)
    if first_issues := list(issues.select_related("card__profile")):
        lock_series([issue.card for issue in first_issues])
        store_new([_number_one(issue) for issue in first_issues])


def _number_one(issue: CardRevision) -> Copy:
    assert issue.card.profile
    return Copy(
        card=issue.card,
        serial=OWN_SERIAL,
        stamp_tier=issue.tier,
        made_at=issue.created_at,
        owner_id=issue.card.profile.owner_id,
        acquired_by=Step.NUMBER_ONE,
    )


def _move_merged_copies(kept_ids: Iterable[int | None]) -> None:
    """Turn the copies of cards that were merged into these profiles into copies of the profiles' own.

    If the kept profile has no such card yet, they wait as copies of a retired card until it has.
    """
    merged = Card.objects.filter(profile__merged_into__in=kept_ids).select_related("profile__merged_into")
    for card in merged.order_by("pk"):
        assert card.profile
        if heir := Card.objects.filter(profile=card.profile.merged_into, type=card.type).first():
            settle_number_ones(Card.objects.filter(pk=card.pk))
            lapse_offers_of_merged_card(card.pk)
            _renumber(card, heir)
            card.print_runs.update(card=heir)
            card.wants.exclude(user__in=heir.wants.values("user")).update(card=heir)
            Want.objects.filter(card=card).delete()


def _renumber(card: Card, heir: Card) -> None:
    """Give the card's copies the heir's next numbers, in their old order. Each keeps its stamp and owner."""
    if not (ids := list(card.copies.order_by("serial").values_list("pk", flat=True))):
        return
    serials, copies, now = take_serials([heir] * len(ids)), lock_copies(ids), timezone.now()
    for pk, serial in zip(ids, serials, strict=True):
        copies[pk].card, copies[pk].serial = heir, serial
    Copy.objects.bulk_update(copies.values(), ["card", "serial"], _ROWS_A_STATEMENT)
    LedgerEntry.objects.bulk_create(
        LedgerEntry(
            copy=copy,
            step=Step.RENUMBERED,
            at=now,
            giver_id=copy.owner_id,
            receiver_id=copy.owner_id,
            serial=copy.serial,
        )
        for copy in copies.values()
    )


def _announce_rises(card_ids: Collection[str]) -> None:
    """Tell the collectors who hold these cards of any that has just risen a tier."""
    before = CardRevision.objects.filter(
        card__in=Card.objects.filter(collectable(), pk__in=card_ids, series__isnull=False),
        number=F("card__revision__number") - 1,
    ).select_related("card")
    risen = {each.card_id: each.card for each in before if each.card.tier_rank > Tier(each.tier).rank}
    if not risen:
        return
    holders = defaultdict(list)
    held = Copy.objects.filter(card__in=risen, owner__isnull=False).exclude(acquired_by=Step.NUMBER_ONE)
    for card_id, owner in held.values_list("card", "owner").distinct():
        holders[card_id].append(owner)
    announce_all(
        Item(notifications.COPY_ROSE, risen[id], readers, {"tier": risen[id].tier})
        for id, readers in holders.items()
    )


def holders_of(card: Card) -> int:
    """Return how many collectors hold the card. A person's own No. 1 does not count."""
    copies = card.copies.filter(owner__isnull=False)
    if card.profile_id:
        copies = copies.exclude(serial=OWN_SERIAL)
    return copies.values("owner").distinct().count()


@transaction.atomic
def set_opted_out(user: User, profile: Profile, opted_out: bool) -> None:
    """Take a person's cards out of packs, printed runs and trades, or put them back. Held copies stay."""
    require_editor_or_manager(user, lock_profile(profile))
    if opted_out:
        _row, changed = OptOut.objects.get_or_create(profile=profile)
        lapse_offers_of_uncollectable_cards([profile.fighter_card_id, profile.corner_card_id])
    else:
        changed = bool(OptOut.objects.filter(profile=profile).delete()[0])
    if changed:
        audit.record(user, "collecting.stopped" if opted_out else "collecting.allowed", profile)
