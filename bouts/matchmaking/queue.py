"""Puts players in the queue, and starts a bout between two who suit each other.

No task makes matches. Each is made by a request from one of its two players, who is therefore there.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.services.standing import kept_apart_from, require_may_meet, require_not_suspended
from bouts import notifications
from bouts.games.adapter import GameAdapter
from bouts.games.hosted import ADAPTERS
from bouts.matchmaking import pairing
from bouts.models import Action, Bout, QueueLock, QueuePlace, QueueStatus, Seat, Status
from bouts.models.queue import QUEUE
from bouts.rankings.glicko import Strength
from bouts.services.play import begin
from common.api.requests import validated
from common.errors import Refused
from common.push.publishing import announce
from games.dice import Dice
from games.interface import Json

PLACE_IS_KEPT_FOR = timedelta(minutes=2)


@transaction.atomic
def join(user: User, adapter: GameAdapter, data: object, *, by_page: bool) -> QueuePlace:
    """Queue for a game, with what `data` says on its entry form, and start a bout if somebody suits.

    Joining again keeps the time already waited, and never makes a second bout of one that is unplayed.
    """
    require_not_suspended(user)
    _lock()
    QueuePlace.objects.filter(_lapsed()).delete()
    old = QueuePlace.objects.filter(user=user, game=adapter.game.key).first()
    if old and _has_unplayed_bout(old):
        return old
    entry = validated(adapter.entry_form, data) or adapter.usual_entry(user)
    _check_entry(adapter, user, entry)
    rating = user.ratings.filter(game=adapter.game.key).first()
    QueuePlace.objects.filter(user=user).delete()
    place = QueuePlace.objects.create(
        user=user,
        game=adapter.game.key,
        entry=entry,
        rating=rating.rating if rating else Strength.rating,
        by_page=by_page,
        joined_at=old.joined_at if old and old.status == QueueStatus.WAITING else timezone.now(),
        seen_at=timezone.now(),
    )
    announce("queue", QUEUE)
    return _look_for_opponent(place)


def check_in(user: User) -> QueuePlace | None:
    """Note that a player is still waiting, and start a bout if somebody now suits. Return their place."""
    place = _place_of(user)
    if place is None or place.status != QueueStatus.WAITING:
        return place
    with transaction.atomic():
        _lock()
        place = _place_of(user)
        return _look_for_opponent(place) if place and place.status == QueueStatus.WAITING else place


@transaction.atomic
def leave(user: User) -> QueuePlace | None:
    """Leave the queue. If that is too late, because the bout has begun, return the place that names it."""
    own = QueuePlace.objects.filter(user=user)
    if own.exists():
        _lock()
        if (place := own.first()) and _has_unplayed_bout(place):
            return place
        own.delete()
    return None


def forget(user: User) -> None:
    """Delete a player's place, whatever has come of it. Call it in a transaction."""
    if leave(user):
        QueuePlace.objects.filter(user=user).delete()


def waiting_by_game() -> dict[str, int]:
    """Return how many are waiting for each game that anybody is waiting for."""
    there = _waiting().filter(seen_at__gte=timezone.now() - pairing.PROGRAM_IS_THERE_FOR)
    return dict(there.values_list("game").annotate(Count("pk")).order_by("game"))


def games_on_offer() -> list[tuple[GameAdapter, int]]:
    """Return each game, with how many are waiting for it."""
    waiting = waiting_by_game()
    return [(adapter, waiting.get(key, 0)) for key, adapter in ADAPTERS.items()]


def entry_of(place: QueuePlace) -> Json:
    return validated(ADAPTERS[place.game].entry_form, place.entry)


def _lock() -> None:
    QueueLock.objects.select_for_update().get_or_create(pk=1)


def _lapsed() -> Q:
    silent = Q(seen_at__lt=timezone.now() - PLACE_IS_KEPT_FOR)
    return silent & ~Q(bout__status=Status.LIVE)


def _place_of(user: User) -> QueuePlace | None:
    return QueuePlace.objects.filter(user=user).exclude(_lapsed()).select_related("user").first()


def _waiting(*, bots: bool = False) -> QuerySet[QueuePlace]:
    """Return the places of the people who wait, or else of the bot accounts. The two are never matched."""
    return QueuePlace.objects.filter(
        status=QueueStatus.WAITING, user__is_active=True, user__suspended_at=None, user__is_bot=bots
    )


def _has_unplayed_bout(place: QueuePlace) -> bool:
    seat = Seat.objects.filter(bout=place.bout_id, user=place.user_id, bout__status=Status.LIVE).first()
    return seat is not None and not Action.objects.filter(bout=seat.bout_id, seat=seat.number).exists()


def _check_entry(adapter: GameAdapter, user: User, entry: Json) -> None:
    """Raise `Refused` if the player cannot bring this, as when a deck is not legal."""
    dice = Dice("check")
    adapter.lineup(user, entry, adapter.matched_terms([(user, entry)], dice), dice)


def _look_for_opponent(place: QueuePlace) -> QueuePlace:
    """Note that the place's player is there, and seat them if somebody suits. The queue must be locked."""
    place.seen_at = timezone.now()
    rivals = (
        _waiting(bots=place.user.is_bot).filter(game=place.game).exclude(kept_apart_from(place.user, "user"))
    )
    places = {each.pk: each for each in rivals.select_related("user")}
    # The player's own place is missing if their account was closed while this request waited for the lock.
    is_allowed = places.pop(place.pk, None) is not None
    while is_allowed and (other := pairing.opponent_for(place, places.values(), place.seen_at)):
        if not _can_still_play(place):
            break
        if _can_still_play(places.pop(other.pk)):
            _seat(other, place)
            break
    place.save(update_fields=["seen_at"])
    return place


def _can_still_play(place: QueuePlace) -> bool:
    """Return whether what the player chose can still be played, and drop them from the queue if not."""
    try:
        _check_entry(ADAPTERS[place.game], place.user, entry_of(place))
    except Refused:
        _settle(place, QueueStatus.DROPPED)
        return False
    return True


def _seat(waiting: QueuePlace, asking: QueuePlace) -> None:
    require_may_meet(asking.user, [waiting.user])
    adapter = ADAPTERS[asking.game]
    places = sorted((waiting, asking), key=lambda place: place.joined_at)
    entries = [(place.user, entry_of(place)) for place in places]
    bout = Bout(game=asking.game, host=places[0].user, rated=True, due_at=timezone.now())
    dice = Dice(bout.seed, "table")
    bout.terms = adapter.matched_terms(entries, dice)
    bout.save()
    seats = []
    for number, (user, entry) in enumerate(entries):
        lineup = adapter.lineup(user, entry, bout.terms, dice)
        seats.append(
            Seat(bout=bout, number=number, user=user, lineup=lineup.data, lineup_public=lineup.public)
        )
    begin(bout, Seat.objects.bulk_create(seats))
    notifications.begun(bout, seats, by=asking.user)
    for place in places:
        _settle(place, QueueStatus.MATCHED, bout)


def _settle(place: QueuePlace, status: QueueStatus, bout: Bout | None = None) -> None:
    place.status, place.bout = status, bout
    place.save(update_fields=["status", "bout"])
    announce("queue", QUEUE)
