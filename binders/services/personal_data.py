"""Collecting's part in the export and the deletion of an account."""

from django.db.models import Q

from accounts.models import User
from binders.models import Binder, LedgerEntry, OptOut, Step
from binders.services.access import is_public
from binders.services.copies import Move, move_copies
from binders.trades.personal_data import forget_trader, print_runs_to_export, trades_to_export


def collection_of(user: User) -> dict[str, object]:
    """Return the account's binder, packs and wants, and the ledger's entries about it."""
    copy = ("id", "card", "serial", "stamp_tier", "made_at", "acquired_by", "acquired_at", "showcased_at")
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
        "trades": trades_to_export(user),
        "printed_runs": print_runs_to_export(user),
        "own_card_opted_out": OptOut.objects.filter(
            Q(profile__owner=user) | Q(profile__registrant=user)
        ).exists(),
    }


def forget_collector(user: User) -> None:
    """Empty the binder of a locked account that is being deleted.

    Its copies stay in the ledger with no owner, so that their numbers are never given again.
    """
    forget_trader(user)
    move_copies([Move(pk, user.pk, None) for pk in user.copies.values_list("pk", flat=True)], Step.RELEASED)
    user.wants.all().delete()
    user.packs.all().delete()
    Binder.objects.filter(user=user).delete()
