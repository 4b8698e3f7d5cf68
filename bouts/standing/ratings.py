"""Each bout is a rating period, and a table is rated pair by pair from its ranking."""

from collections import defaultdict
from itertools import combinations

from django.db.models import QuerySet
from django.utils import timezone

from bouts.models import Bout, RatedPair, Rating, Seat
from bouts.models.standing import OPPONENTS_TO_BE_RANKED
from bouts.standing.glicko import Strength, rate


def rate_bout(bout: Bout, seats: list[Seat]) -> None:
    """Update the players' ratings, and note the change on each seat for the caller to save."""
    players = dict(sorted((seat.user_id, seat) for seat in seats if seat.user_id))
    # Locked in order of user, so that two bouts ending together cannot deadlock or rate a pair twice.
    ratings = {
        user_id: Rating.objects.select_for_update().get_or_create(user_id=user_id, game=bout.game)[0]
        for user_id in players
    }
    day = timezone.localdate(bout.ended_at)
    results: dict[int, list[tuple[Strength, float]]] = defaultdict(list)
    for first, second in combinations(players, 2):
        meetings = RatedPair.objects.filter(game=bout.game, first_id=first, second_id=second)
        last_met = meetings.order_by("day").values_list("day", flat=True).last()
        if last_met == day:
            continue
        RatedPair.objects.create(game=bout.game, first_id=first, second_id=second, day=day, bout=bout)
        for own, other in ((first, second), (second, first)):
            results[own].append((ratings[other].strength, score(players[own], players[other])))
            ratings[own].opponents += last_met is None
    for user_id, period in results.items():
        rating, seat = ratings[user_id], players[user_id]
        after = rate(rating.strength, period)
        seat.rating, seat.rating_change = after.rating, after.rating - rating.rating
        rating.rating, rating.deviation, rating.volatility = after.rating, after.deviation, after.volatility
        rating.bouts += 1
        rating.save()


def score(own: Seat, other: Seat) -> float:
    assert own.place is not None
    assert other.place is not None
    return 0.5 if own.place == other.place else float(own.place < other.place)


def leaderboard(game: str) -> QuerySet[Rating]:
    return _by_rating(game).filter(opponents__gte=OPPONENTS_TO_BE_RANKED)


def provisional(game: str) -> QuerySet[Rating]:
    return _by_rating(game).filter(opponents__range=(1, OPPONENTS_TO_BE_RANKED - 1))


def _by_rating(game: str) -> QuerySet[Rating]:
    return (
        Rating.objects.filter(game=game, user__is_active=True)
        .select_related("user")
        .order_by("-rating", "pk")
    )
