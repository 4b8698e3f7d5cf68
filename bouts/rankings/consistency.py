"""Checks, for `ringside audit`, that ratings and belts follow from the finished bouts."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise

from django.db.models import F, Min, Prefetch, Q, QuerySet

from bouts.models import Bout, RatedPair, Rating, Reign, Seat, Status
from bouts.presenters import winner
from bouts.rankings.glicko import Strength, after_idling, rate
from bouts.rankings.ratings import score
from common.models import AuditEntry

_BOUTS_A_QUERY = 500
# A bout's end is timed before it waits for the belt's lock, so two this close may count in either order.
_ORDER_UNCERTAIN_WITHIN = timedelta(seconds=5)


def _counted(game: str) -> QuerySet[Bout]:
    """Return a game's finished bouts, but for those that were found not to count."""
    seats = Seat.objects.defer("lineup", "view", "prompt")
    bouts = Bout.objects.filter(game=game, status=Status.FINISHED, unrated_because="")
    return bouts.defer("setup", "view", "remarks").prefetch_related(Prefetch("seats", seats))


@dataclass
class _RecomputedRating:
    """One player's rating, as worked out afresh from the bouts read so far."""

    strength: Strength = field(default_factory=Strength)
    bouts: int = 0
    met: set[int] = field(default_factory=set)
    last: Bout | None = None

    def could_have_idled(self, days: int, bout: Bout) -> bool:
        """Return whether the player can have been idle for this many days before a bout."""
        if bout.keeps_first_rating_rules or not (self.last and self.last.ended_at and bout.ended_at):
            return days == 0
        since_last = max(0, (bout.ended_at - self.last.ended_at).days)
        # Time did not count until the rules changed, at some moment after a bout under the first ones.
        return days <= since_last if self.last.keeps_first_rating_rules else days == since_last


def rating_problems(game: str) -> Iterator[str]:
    """Work out a game's ratings afresh, and yield a sentence for each stored figure that differs."""
    forms: defaultdict[int, _RecomputedRating] = defaultdict(_RecomputedRating)
    # Pairs are written while their players' ratings are locked, so their ids give the true order.
    bouts = _counted(game).filter(rated=True).annotate(turn=Min("rated_pairs")).order_by("turn", "pk")
    for bout in bouts.prefetch_related("rated_pairs").iterator(_BOUTS_A_QUERY):
        yield from _rate_again(bout, forms)
    counted = Q(
        bout__status=Status.FINISHED, bout__rated=True, bout__unrated_because="", bout__game=F("game")
    )
    for bout_id in RatedPair.objects.filter(~counted, game=game).values_list("bout", flat=True).distinct():
        yield f"Bout {bout_id}: it counts towards {game} ratings, but is not a finished, rated bout of it."
    for rating in Rating.objects.filter(game=game).iterator():
        form = forms.pop(rating.user_id, _RecomputedRating())
        found = (*astuple(rating.strength), rating.bouts, rating.opponents)
        due = (*astuple(form.strength), form.bouts, len(form.met))
        if not _nearly_equal(found, due):
            yield (
                f"User {rating.user_id}: their {game} rating is {_rating_text(*found)}, "
                f"and should be {_rating_text(*due)}."
            )
        elif form.last and not form.last.keeps_first_rating_rules and rating.idle_since != form.last.ended_at:
            yield f"User {rating.user_id}: their {game} rating should be idle since bout {form.last.pk}."
    for user_id in forms:
        yield f"User {user_id}: they have fought rated bouts of {game}, but have no rating."


def _rate_again(bout: Bout, forms: defaultdict[int, _RecomputedRating]) -> Iterator[str]:
    stayed = [seat for seat in bout.seats.all() if seat.place and not seat.left_early]
    players = {seat.user_id: seat for seat in stayed if seat.user_id}
    counted = {(pair.first_id, pair.second_id) for pair in bout.rated_pairs.all()}
    met = set(combinations(sorted(players), 2))
    if counted - met or not all(_counted_that_day(bout, *pair) for pair in met - counted):
        yield f"Bout {bout.pk}: the pairs that it rated are not those who met in it."
    for user_id in sorted({user_id for pair in counted & met for user_id in pair}):
        form, seat = forms[user_id], players[user_id]
        if not form.could_have_idled(seat.idle_days, bout):
            yield f"Bout {bout.pk}: the idle days of seat {seat.number} do not follow from its earlier bouts."
        form.strength = after_idling(form.strength, seat.idle_days)
    results: defaultdict[int, list[tuple[Strength, float]]] = defaultdict(list)
    for pair in sorted(counted & met):
        for own, other in (pair, pair[::-1]):
            results[own].append((forms[other].strength, score(players[own], players[other])))
            forms[own].met.add(other)
    for user_id, seat in players.items():
        due: tuple[float | None, ...] = (None, None)
        if user_id in results:
            form = forms[user_id]
            after = rate(form.strength, results[user_id])
            due = (after.rating, after.rating - form.strength.rating)
            form.strength, form.bouts, form.last = after, form.bouts + 1, bout
        if not _nearly_equal((seat.rating, seat.rating_change), due):
            yield f"Bout {bout.pk}: the rating shown for seat {seat.number} does not follow from the results."


def _counted_that_day(bout: Bout, first: int, second: int) -> bool:
    """Return whether a pair had a rated result on the day that this bout ended.

    The day is taken in any time zone, since the site's may have changed.
    """
    assert bout.ended_at is not None
    days = [(bout.ended_at + timedelta(hours=offset)).date() for offset in (-12, 14)]
    return RatedPair.objects.filter(first=first, second=second, game=bout.game, day__range=days).exists()


def _nearly_equal(found: Sequence[float | None], due: Sequence[float | None]) -> bool:
    """Compare figures loosely, since another machine's `exp` and `log` may differ in the last digits."""
    return all(
        a is b if a is None or b is None else math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6)
        for a, b in zip(found, due, strict=True)
    )


def _rating_text(rating: float, deviation: float, volatility: float, bouts: int, opponents: int) -> str:
    return (
        f"{rating:.2f} ± {deviation:.2f} (volatility {volatility:.6f}, bouts {bouts}, opponents {opponents})"
    )


def belt_problems(game: str) -> Iterator[str]:
    """Yield a sentence for each reign or defence in a game that its title bouts do not explain."""
    fought_for = Bout.objects.filter(game=game).exclude(belt="").values_list("belt", flat=True)
    held = Reign.objects.filter(game=game).values_list("division", flat=True)
    for division in sorted({*fought_for.distinct(), *held}):
        reigns = list(Reign.objects.filter(game=game, division=division).order_by("pk"))
        bouts = _counted(game).filter(belt=division)
        for problem in (*_succession_problems(reigns, bouts), *_defence_problems(reigns, bouts)):
            yield f"The {game} belt for {division}: {problem}"


def _succession_problems(reigns: Sequence[Reign], bouts: QuerySet[Bout]) -> Iterator[str]:
    won_in = bouts.in_bulk([reign.won_in_id for reign in reigns])
    vacations = AuditEntry.objects.filter(action="belt.vacated", subject_type=Reign._meta.label_lower)
    for reign, heir in pairwise([*reigns, None]):
        assert reign is not None
        bout = won_in.get(reign.won_in_id)
        if bout is None or (_winner_id(bout), bout.ended_at) != (reign.holder_id, reign.began_at):
            yield f"reign {reign.pk} did not begin with its holder's win in bout {reign.won_in_id}."
        if reign.vacated:
            explained = bool(reign.ended_at) and vacations.filter(subject_id=str(reign.pk)).exists()
        elif heir:
            lost_in = won_in.get(heir.won_in_id)
            explained = reign.ended_at == heir.began_at and bool(
                lost_in and _holder_played_in(reign, lost_in)
            )
        else:
            explained = reign.ended_at is None
        if not explained:
            yield f"reign {reign.pk} was neither lost in a bout nor vacated, yet it is over."


def _defence_problems(reigns: Sequence[Reign], bouts: QuerySet[Bout]) -> Iterator[str]:
    surely: Counter[Reign] = Counter()
    perhaps: Counter[Reign] = Counter()
    for bout in bouts.filter(reign_begun=None).iterator(_BOUTS_A_QUERY):
        assert bout.ended_at is not None
        holders = _holders_around(reigns, bout.ended_at)
        at_stake = [reign for reign in holders if reign is None or _holder_played_in(reign, bout)]
        kept = [each for each in at_stake if _winner_id(bout) in (None, each and each.holder_id)]
        if at_stake == holders and not kept:
            yield f"the winner of bout {bout.pk} should have taken it."
        defended = [reign for reign in kept if reign]
        perhaps.update(defended)
        surely.update(defended if len(holders) == 1 else [])
    for reign in reigns:
        if not surely[reign] <= reign.defences <= perhaps[reign]:
            yield f"reign {reign.pk} counts {reign.defences} defences, and the bouts show {perhaps[reign]}."


def _holders_around(reigns: Sequence[Reign], moment: datetime) -> list[Reign | None]:
    """Return each reign that may have been current at this moment, and None if none may have been."""
    early, late = moment - _ORDER_UNCERTAIN_WITHIN, moment + _ORDER_UNCERTAIN_WITHIN
    dawn, never = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
    spells: list[tuple[Reign | None, datetime, datetime]] = []
    vacant_since = dawn
    for reign in reigns:
        spells += [(None, vacant_since, reign.began_at)] if vacant_since < reign.began_at else []
        vacant_since = reign.ended_at or never
        spells.append((reign, reign.began_at, vacant_since))
    spells.append((None, vacant_since, never))
    return [holder for holder, start, end in spells if start <= late and early <= end]


def _winner_id(bout: Bout) -> int | None:
    won = winner(list(bout.seats.all()))
    return won.user_id if won else None


def _holder_played_in(reign: Reign, bout: Bout) -> bool:
    return any(seat.user_id == reign.holder_id for seat in bout.seats.all())
