"""The part that trades and printed runs have in the export and the deletion of an account."""

from accounts.models import User
from binders.models import Trade
from binders.trades.lapsing import lapse_offers_of


def trades_to_export(user: User) -> list[dict[str, object]]:
    trades = Trade.objects.involving(user).select_related("sender", "receiver").prefetch_related("lines")
    return [
        {
            "id": trade.pk,
            "from": trade.sender.username,
            "to": trade.receiver.username,
            "give": [line.copy_id for line in trade.lines.all() if line.from_sender],
            "take": [line.copy_id for line in trade.lines.all() if not line.from_sender],
            "status": trade.status,
            "created_at": trade.created_at,
            "closed_at": trade.closed_at,
        }
        for trade in trades.order_by("pk")
    ]


def print_runs_to_export(user: User) -> list[dict[str, object]]:
    """Return the runs that the account made. Their codes are left out, as every other key is."""
    runs = user.print_runs.order_by("pk")
    return [dict(run) for run in runs.values("id", "card", "size", "created_at", "cancelled_at")]


def forget_trader(user: User) -> None:
    """End the open offers of a locked account. Its past ones stay, as the other side's history.

    The runs that it printed go on working, since their cards are in other people's hands.
    """
    lapse_offers_of(user)
    user.print_runs.update(printed_by=None)
