"""Adds the players and live bouts for the load benchmarks, and a user for the deck lab's."""

from random import Random

from django.db import transaction

from accounts.models import User
from accounts.services.tokens import issue_token
from benchmarks.content.people import add_people
from benchmarks.content.players import add_players, session_of, start_bout
from bouts.models import Bout, Cancellation, Status
from bouts.services import ending
from bouts.services.access import locked_bout
from registry.models import Profile

_FIGHTERS = 1000
_EXCHANGES_AND_CORNER_PHASES = 14


def lab_user() -> dict[str, object]:
    """Add a user with a deck, and return their API token and the deck's id."""
    [user] = _new_players(1, Random(0))
    return {"token": issue_token(user), "deck": user.decks.get().pk}


def start_live_bouts(count: int, fighters: int = _FIGHTERS) -> list[dict[str, object]]:
    """Cancel any earlier bouts, start that many live ones, and return each player's bout and session.

    The bouts are at every stage, so that they end at different times.
    """
    for pk in list(
        Bout.objects.filter(status__in=[Status.LIVE, Status.WAITING]).values_list("pk", flat=True)
    ):
        with transaction.atomic():
            ending.cancel(locked_bout(pk), Cancellation.ABANDONED)
    dice = Random(count)
    players = _new_players(2 * count, dice, fighters)
    tables = []
    for pair in zip(players[::2], players[1::2], strict=True):
        bout = None
        while bout is None or bout.status != Status.LIVE:
            bout = start_bout(pair, "trading", 2 * dice.randrange(_EXCHANGES_AND_CORNER_PHASES))
        tables += [{"bout": bout.pk, "session": session_of(player)} for player in pair]
    return tables


def _new_players(count: int, dice: Random, fighters: int = _FIGHTERS) -> list[User]:
    if not Profile.objects.exists():
        add_people(fighters, 10 * fighters, dice)
    return add_players(count, dice)
