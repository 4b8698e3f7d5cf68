"""What collecting adds to a player's page of a bout. None of it reaches the game."""

from collections.abc import Collection

from binders.models import Copy
from binders.presenters import lowest_copies
from binders.services.earning import has_pack_from
from bouts.additions import Addition, Place
from bouts.games.hosted import MAIN_GAME
from bouts.models import Status
from bouts.services.access import Viewpoint
from games.trading.enums import CardType


def additions_for(viewpoint: Viewpoint) -> list[Addition]:
    """Return the numbers of the player's copies in a live bout, or the pack that a finished one earned."""
    bout, seat = viewpoint.bout, viewpoint.seat
    if seat is None or seat.user_id is None:
        return []
    if bout.status == Status.FINISHED and has_pack_from(bout, viewpoint.seats, seat):
        return [Addition(Place.RESULT, "binders/parts/pack_earned.html")]
    if bout.status == Status.LIVE and bout.game == MAIN_GAME and seat.lineup:
        return _own_copies(seat.user_id, set(seat.lineup["cards"]))
    return []


def _own_copies(user_id: int, deck: Collection[str]) -> list[Addition]:
    """Return a stamp for the player's fighter, and a list of all the deck's cards that they hold."""
    held = lowest_copies(Copy.objects.filter(owner=user_id).select_related("card"), deck).values()
    copies = sorted(held, key=lambda copy: (copy.card.type != CardType.FIGHTER, copy.card.name))
    if not copies:
        return []
    additions = [Addition(Place.CARDS, "binders/parts/own_copies.html", {"copies": copies})]
    if copies[0].card.type == CardType.FIGHTER:
        additions.append(Addition(Place.FIGHTER, "binders/parts/own_fighter.html", {"copy": copies[0]}))
    return additions
