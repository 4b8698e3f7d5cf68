"""Counts a player's wins, losses and draws."""

from typing import TypedDict

from django.db.models import Count, Exists, OuterRef, Q

from accounts.models import User
from bouts.models import Seat


class Tally(TypedDict):
    wins: int
    losses: int
    draws: int


def tally(player: User) -> Tally:
    """Count the results of all a player's finished bouts, rated or not. A shared first place is a draw."""
    level = Exists(Seat.objects.filter(bout=OuterRef("bout"), place=1).exclude(pk=OuterRef("pk")))
    counts = player.seats.aggregate(
        wins=Count("pk", filter=Q(~level, place=1)),
        losses=Count("pk", filter=Q(place__gt=1)),
        draws=Count("pk", filter=Q(level, place=1)),
    )
    return {"wins": counts["wins"], "losses": counts["losses"], "draws": counts["draws"]}
