"""Collecting's part in the export and the deletion of an account."""

from django.db.models import Q

from accounts.models import User
from binders.models import Binder, LedgerEntry, OptOut, Step, Trade
from binders.services.access import is_public
from binders.services.copies import Move, move_copies
from binders.trades.lapsing import lapse_offers_of


def collection_of(user: User) -> dict[str, object]:
    """Return the account's binder, packs, wants, trades and printed runs, and its part of the ledger."""
    copy = ("id", "card", "serial", "stamp_tier", "made_at", "acquired_by", "acquired_at", "showcased_at")
    # A run's codes are left out, as every other key is.
    run = ("id", "card", "size", "created_at", "cancelled_at")
    entries = LedgerEntry.objects.filter(Q(giver=user) | Q(receiver=user)).order_by("pk")
    return {
        "public": is_public(user),
        "copies": list(user.copies.order_by("pk").values(*copy)),
        "packs": list(user.packs.order_by("pk").values("kind", "cause", "day", "opened_at")),
        "wants": list(user.wants.order_by("pk").values("card", "created_at")),
        "ledger": [
            {"copy": each.copy_id, "step": each.step, "at": each.at, "received": each.receiver_id == user.pk}
            for each in entries
        ],
        "trades": _trades_of(user),
        "printed_runs": list(user.print_runs.order_by("pk").values(*run)),
        "own_card_opted_out": OptOut.objects.filter(
            Q(profile__owner=user) | Q(profile__registrant=user)
        ).exists(),
    }


def _trades_of(user: User) -> list[dict[str, object]]:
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


def forget_collector(user: User) -> None:
    """Empty the binder of a locked account that is being deleted.

    Its copies stay in the ledger with no owner, so that their numbers are never given again. Its past trades
    stay as the other side's history, and its printed runs go on working, since other people hold those cards.
    """
    lapse_offers_of(user)
    user.print_runs.update(printed_by=None)
    move_copies([Move(pk, user.pk, None) for pk in user.copies.values_list("pk", flat=True)], Step.RELEASED)
    user.wants.all().delete()
    user.packs.all().delete()
    Binder.objects.filter(user=user).delete()
