"""Checks trades against the ledger, for `audit`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from django.db.models import Exists, OuterRef

from binders.models import LedgerEntry, Step, Trade, TradeLine, TradeStatus
from binders.services.copies import Move
from binders.trades.offers import moves_of

_BY_TRADE = (Step.TRADED, Step.GIVEN)


def trade_problems(trade_ids: Collection[int]) -> Iterator[str]:
    """Yield a line for each trade that did not move exactly its copies if accepted, and none otherwise."""
    copies = TradeLine.objects.filter(trade__in=trade_ids).values("copy")
    entries = LedgerEntry.objects.filter(copy__in=copies, step__in=_BY_TRADE, ref__in=trade_ids)
    made: defaultdict[int | None, list[Move]] = defaultdict(list)
    for entry in entries:
        made[entry.ref].append(Move(entry.copy_id, entry.giver_id, entry.receiver_id))
    for trade in Trade.objects.filter(pk__in=trade_ids).prefetch_related("lines__copy").order_by("pk"):
        moves = moves_of(trade)
        owed = moves if trade.status == TradeStatus.ACCEPTED else []
        if len(made[trade.pk]) != len(owed) or set(made[trade.pk]) != set(owed):
            yield (
                f"Trade {trade.pk}: it is {trade.status} with {len(moves)} copies, "
                f"which the ledger's {len(made[trade.pk])} entries for it do not match."
            )
        owners = {line.copy_id: line.copy.owner_id for line in trade.lines.all()}
        for move in moves if trade.is_open else ():
            if owners[move.copy] != move.giver:
                yield f"Trade {trade.pk}: it is open, but copy {move.copy} has changed hands."


def unoffered_moves(copy_ids: Sequence[int]) -> Iterator[str]:
    """Yield a line for each of these copies that was traded or given under no offer. The ids ascend."""
    offered = TradeLine.objects.filter(trade=OuterRef("ref"), copy=OuterRef("copy"))
    entries = LedgerEntry.objects.filter(copy__gte=copy_ids[0], copy__lte=copy_ids[-1], step__in=_BY_TRADE)
    for copy, step in entries.filter(~Exists(offered)).order_by("pk").values_list("copy", "step"):
        yield f"Copy {copy}: it was {step}, but no offer held it."
