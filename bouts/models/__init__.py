from bouts.models.history import Action, BoutEvent, Scorecard
from bouts.models.standing import RatedPair, Rating, Reign
from bouts.models.table import Bout, Cancellation, Pulse, Seat, Status

__all__ = [
    "Action",
    "Bout",
    "BoutEvent",
    "Cancellation",
    "Pulse",
    "RatedPair",
    "Rating",
    "Reign",
    "Scorecard",
    "Seat",
    "Status",
]
