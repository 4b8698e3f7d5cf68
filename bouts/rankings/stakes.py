"""Decides whether a bout counts towards ratings and belts, for its label, the API and its ending alike."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from django.utils import timezone

from bouts.models import Bout, RatingRules, Seat, Status, Unrated
from common.db.plain_sql import places_for, save_fields, select

Pair = tuple[int, int]
"""Two users' ids, the lower first."""

_UNDECIDED = (Status.WAITING, Status.LIVE)


@dataclass(frozen=True)
class Stakes:
    """What a bout counted for, or would count for if it were played out today."""

    unrated_because: Unrated | None
    for_belt: bool = False
    """Whether it may win or defend its division's belt, unless somebody else holds that."""
    pairs: Sequence[Pair] = ()
    """The pairs of players whose result is still to be rated."""

    @property
    def rated(self) -> bool:
        return self.unrated_because is None

    @property
    def players(self) -> set[int]:
        return {user_id for pair in self.pairs for user_id in pair}


def decide(bout: Bout, seats: Sequence[Seat], rated_today: Collection[Pair]) -> Stakes:
    """Return the stakes of a bout that has yet to be settled, given the pairs who have had a result today."""
    if reason := _ruled_out(bout, seats):
        return Stakes(reason)
    stayed = sorted(seat.user_id for seat in seats if seat.user_id and not seat.left_early)
    pairs = [pair for pair in combinations(stayed, 2) if pair not in rated_today]
    if pairs or any(seat.is_open for seat in seats):
        return Stakes(None, bool(bout.belt), pairs)
    if len(stayed) < 2:
        return Stakes(Unrated.LEFT_EARLY)
    return Stakes(Unrated.REPEAT, for_belt=bool(bout.belt) and bout.keeps_first_rating_rules)


def _ruled_out(bout: Bout, seats: Sequence[Seat]) -> Unrated | None:
    if not bout.rated:
        return Unrated.BOTS if any(seat.bot for seat in seats) else Unrated.FRIENDLY
    if bout.unrated_because:
        return Unrated(bout.unrated_because)
    # Only until the start. After it, keeping a guest account or deleting a real one must change nothing.
    users = [seat.user for seat in seats if seat.user] if bout.status == Status.WAITING else []
    if any(user.is_guest for user in users):
        return Unrated.GUEST
    # Bot accounts are rated among themselves, so that no person's rating comes from beating one.
    return Unrated.BOTS if len({user.is_bot for user in users}) > 1 else None


def _settled(bout: Bout, seats: Sequence[Seat]) -> Stakes:
    if reason := _ruled_out(bout, seats):
        return Stakes(reason)
    if bout.status == Status.CANCELLED:
        return Stakes(Unrated.CANCELLED)
    # The first rules stored no reason, and had only one.
    was_rated = any(seat.rating is not None for seat in seats)
    return Stakes(None if was_rated else Unrated.REPEAT, bool(bout.belt))


def stakes_of(bout: Bout, seats: Sequence[Seat]) -> Stakes:
    """Return the stakes of a bout at any stage."""
    return stakes_of_each([(bout, seats)])[0]


def stakes_of_each(tables: Sequence[tuple[Bout, Sequence[Seat]]]) -> list[Stakes]:
    """Return the stakes of each of these bouts, with at most one query for them all."""
    in_doubt = [decide(bout, seats, ()) for bout, seats in tables if bout.status in _UNDECIDED]
    today = pairs_rated_on(timezone.localdate(), {user for each in in_doubt for user in each.players})
    return [
        decide(bout, seats, today[bout.game]) if bout.status in _UNDECIDED else _settled(bout, seats)
        for bout, seats in tables
    ]


def pairs_rated_on(day: date, user_ids: Iterable[int]) -> defaultdict[str, set[Pair]]:
    """Return, for each game, the pairs among these users who had a rated result on that day."""
    found: defaultdict[str, set[Pair]] = defaultdict(set)
    if users := list(user_ids):
        among = places_for(users)
        sql = f"""
            SELECT game, first_id, second_id FROM bouts_ratedpair
            WHERE day = %s AND first_id IN ({among}) AND second_id IN ({among})
        """
        for game, first, second in select(sql, day.isoformat(), *users, *users):
            found[game].add((first, second))
    return found


def fixed_at_start(bout: Bout, seats: Sequence[Seat]) -> dict[str, object]:
    """Return the fields to store as a waiting bout begins, so that one begun unrated stays so."""
    reason = stakes_of(bout, seats).unrated_because
    # A repeat by correspondence may well end on another day, and its label says that it will then count.
    is_repeat = reason == Unrated.REPEAT and not bout.by_correspondence
    is_final = is_repeat or (bout.rated and reason in (Unrated.GUEST, Unrated.BOTS))
    return {"rating_rules": RatingRules.SECOND, "unrated_because": reason if is_final else ""}


def leaving_is_early(bout: Bout) -> bool:
    """Return whether a player who concedes or forfeits now is left out of the ratings."""
    return not bout.past_first_round and not bout.keeps_first_rating_rules


def note_leaving(bout: Bout, seat: Seat) -> None:
    """Store whether a seat that concedes or forfeits now leaves too soon to be rated."""
    seat.left_early = leaving_is_early(bout)
    save_fields(seat, "left_early")


def if_conceded(bout: Bout, stakes: Stakes, seat: Seat) -> Stakes:
    """Return what conceding a live bout now would count for, for the player in this seat."""
    if stakes.rated and leaving_is_early(bout):
        return Stakes(Unrated.LEFT_EARLY)
    if stakes.rated and seat.user_id not in stakes.players:
        return Stakes(Unrated.REPEAT)
    return stakes
