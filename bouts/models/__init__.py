"""The models of bouts, their history, and the ratings and belts that they lead to."""

from bouts.models.history import Action, BoutEvent, Scorecard
from bouts.models.queue import QueueLock, QueuePlace, QueueStatus
from bouts.models.rankings import RatedPair, Rating, Reign
from bouts.models.reviews import BoutReview, BoutReviewStatus
from bouts.models.table import Bout, Cancellation, Pulse, RatingRules, Seat, Status, Unrated
from bouts.models.usage import Usage

__all__ = [
    "Action",
    "Bout",
    "BoutEvent",
    "BoutReview",
    "BoutReviewStatus",
    "Cancellation",
    "Pulse",
    "QueueLock",
    "QueuePlace",
    "QueueStatus",
    "RatedPair",
    "Rating",
    "RatingRules",
    "Reign",
    "Scorecard",
    "Seat",
    "Status",
    "Unrated",
    "Usage",
]
