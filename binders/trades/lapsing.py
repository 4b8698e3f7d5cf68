"""Ends the open offers that can no longer be carried out, each with its reason."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.news.outbox import Item, announce_all
from binders.models import Lapse, Step, Trade, TradeLine, TradeStatus
from binders.models.copies import collectable
from binders.trades import notifications


def lapse(trades: QuerySet[Trade], reason: Lapse) -> None:
    """End those of these offers that are open, and tell their senders. Call it inside a transaction."""
    # By id, since two trades with no account in common may each end the same two offers.
    ended = list(trades.filter(status=TradeStatus.OPEN).select_for_update(no_key=True).order_by("pk"))
    if not ended:
        return
    Trade.objects.filter(pk__in=[trade.pk for trade in ended]).update(
        status=TradeStatus.LAPSED, lapse=reason, closed_at=timezone.now()
    )
    # Nobody is told that they have been blocked.
    if reason != Lapse.UNAVAILABLE:
        announce_all(Item(notifications.LAPSED, trade, [trade.sender_id], {}) for trade in ended)


def lapse_offers_of(user: User, *, with_only: User | None = None) -> None:
    """End the offers of an account that is suspended or deleted, or those across a new block."""
    trades = Trade.objects.involving(user)
    lapse(trades.involving(with_only) if with_only else trades, Lapse.UNAVAILABLE)


def lapse_offers_of_moved_copies(copy_ids: Collection[int], step: Step, ref: int | None) -> None:
    """End the other offers that hold these copies."""
    trades = _holding(TradeLine.objects.filter(copy__in=copy_ids))
    if ref and step in (Step.TRADED, Step.GIVEN):
        trades = trades.exclude(pk=ref)
    lapse(trades, Lapse.COPY_MOVED)


def lapse_offers_of_uncollectable_cards(card_ids: Collection[str]) -> None:
    """End the offers that hold any of these cards that can no longer be collected."""
    lines = TradeLine.objects.filter(copy__card__in=card_ids, trade__status=TradeStatus.OPEN)
    lapse(_holding(lines.exclude(collectable("copy__card"))), Lapse.NOT_TRADEABLE)


def lapse_offers_of_merged_card(card_id: str) -> None:
    """End the offers that hold copies of this card, which are about to be given other numbers."""
    lapse(_holding(TradeLine.objects.filter(copy__card=card_id)), Lapse.RENUMBERED)


def _holding(lines: QuerySet[TradeLine]) -> QuerySet[Trade]:
    return Trade.objects.filter(pk__in=lines.values("trade"))
