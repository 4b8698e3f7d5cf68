"""What collecting adds to a player's page of a bout. None of it reaches the game."""

from binders.models import Copy
from binders.presenters import lowest_copies
from binders.services.earning import has_pack_from
from bouts.additions import Addition, Place
from bouts.games.hosted import MAIN_GAME
from bouts.models import Status
from bouts.services.access import Viewpoint
from games.trading.enums import CardType

_ON_THE_TABLE = [CardType.FIGHTER, CardType.CORNER, CardType.GEAR]


def additions_for(viewpoint: Viewpoint) -> list[Addition]:
    """Return the numbers of the player's copies in a live bout, or the pack that a finished one earned."""
    bout, seat = viewpoint.bout, viewpoint.seat
    if seat is None or seat.user_id is None:
        return []
    if bout.status == Status.FINISHED and has_pack_from(bout, seat.user_id):
        return [Addition(Place.RESULT, "binders/parts/pack_earned.html")]
    if bout.status == Status.LIVE and bout.game == MAIN_GAME and seat.lineup:
        own = Copy.objects.filter(owner=seat.user_id, card__type__in=_ON_THE_TABLE).select_related("card")
        if copies := lowest_copies(own, set(seat.lineup["cards"])).values():
            ordered = sorted(copies, key=lambda copy: _ON_THE_TABLE.index(CardType(copy.card.type)))
            return [Addition(Place.CARDS, "binders/parts/own_copies.html", {"copies": ordered})]
    return []
