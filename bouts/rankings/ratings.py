"""Updates ratings when a bout ends, and lists the leaderboard.

Each bout is a rating period, as is each idle day. A larger table is rated pair by pair from its ranking.
"""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils import timezone

from bouts.models import Bout, RatedPair, Rating, Seat
from bouts.models.rankings import OPPONENTS_TO_BE_RANKED
from bouts.rankings.glicko import Strength, after_idling, rate
from bouts.rankings.stakes import Stakes, decide, pairs_rated_on


def rate_bout(bout: Bout, seats: list[Seat]) -> Stakes:
    """Update the ratings that a bout moves, and return what it counted for.

    Each change is noted on its seat, for the caller to save.
    """
    assert bout.ended_at is not None
    # Locked in order of user, so that two bouts ending together cannot deadlock or rate a pair twice.
    ratings = {
        user_id: Rating.objects.select_for_update().get_or_create(user_id=user_id, game=bout.game)[0]
        for user_id in sorted(decide(bout, seats, ()).players)
    }
    day = timezone.localdate(bout.ended_at)
    stakes = decide(bout, seats, pairs_rated_on(day, ratings)[bout.game])
    players = {seat.user_id: seat for seat in seats if seat.user_id in stakes.players}
    before = {}
    for user_id in stakes.players:
        rating, seat = ratings[user_id], players[user_id]
        seat.idle_days = 0 if bout.keeps_first_rating_rules else rating.idle_days(bout.ended_at)
        before[user_id] = after_idling(rating.strength, seat.idle_days)
    results: dict[int, list[tuple[Strength, float]]] = defaultdict(list)
    for first, second in stakes.pairs:
        have_met = RatedPair.objects.filter(game=bout.game, first_id=first, second_id=second).exists()
        RatedPair.objects.create(game=bout.game, first_id=first, second_id=second, day=day, bout=bout)
        for own, other in ((first, second), (second, first)):
            results[own].append((before[other], score(players[own], players[other])))
            ratings[own].opponents += not have_met
    for user_id, period in results.items():
        rating, seat = ratings[user_id], players[user_id]
        after = rate(before[user_id], period)
        seat.rating, seat.rating_change = after.rating, after.rating - rating.rating
        rating.rating, rating.deviation, rating.volatility = after.rating, after.deviation, after.volatility
        rating.bouts += 1
        rating.idle_since = bout.ended_at
        rating.save()
    return stakes


def score(own: Seat, other: Seat) -> float:
    """Return 1 if the first seat was placed above the other, 0.5 if they were level, and otherwise 0."""
    assert own.place is not None
    assert other.place is not None
    return 0.5 if own.place == other.place else float(own.place < other.place)


def leaderboard(game: str, *, bots: bool = False) -> QuerySet[Rating]:
    """Return the ratings of the ranked people, or else of the ranked bot accounts."""
    return _by_rating(game, bots).filter(opponents__gte=OPPONENTS_TO_BE_RANKED)


def provisional(game: str, *, bots: bool = False) -> QuerySet[Rating]:
    """Return the ratings of players who have met too few opponents to be on the leaderboard."""
    return _by_rating(game, bots).filter(opponents__range=(1, OPPONENTS_TO_BE_RANKED - 1))


def _by_rating(game: str, bots: bool) -> QuerySet[Rating]:
    return (
        Rating.objects.filter(game=game, user__is_active=True, user__suspended_at=None, user__is_bot=bots)
        .select_related("user")
        .order_by("-rating", "pk")
    )
