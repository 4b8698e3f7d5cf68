"""Reads a day's table of results, and a player's streak."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import Rank
from django.utils import timezone

from accounts.models import User
from campaign.models import Day, Outcome, Try


def _placed(day: Day) -> QuerySet[Try]:
    return Try.objects.filter(
        day__date=day.date, outcome__gt=Outcome.NO_RESULT, user__is_active=True, user__suspended_at=None
    )


def table_of(day: Day) -> QuerySet[Try]:
    """Return a day's results, best first, each with its `place`. Equal results share a place."""
    order = (F("outcome").desc(), F("margin").desc())
    return (
        _placed(day)
        .annotate(place=Window(Rank(), order_by=order))
        .select_related("user")
        .order_by(*order, "pk")
    )


def turnout(day: Day) -> tuple[int, int]:
    """Return how many have a result on this day, and how many of them won."""
    return _placed(day).count(), _placed(day).filter(outcome__gte=Outcome.WON_ON_POINTS).count()


def own_try(day: Day, user: User | None) -> Try | None:
    return Try.objects.filter(day__date=day.date, user=user).select_related("day").first() if user else None


def place_of(one: Try) -> int | None:
    """Return a try's place in its day's table, or None if it has no result."""
    if not one.outcome:
        return None
    better = Q(outcome__gt=one.outcome) | Q(outcome=one.outcome, margin__gt=one.margin)
    return _placed(one.day).filter(better).count() + 1


@dataclass(frozen=True)
class Streak:
    """Days in a row on which a player fought the daily bout to its end, whether they won or lost."""

    current: int
    best: int


def streak_from(days: Iterable[date], today: date) -> Streak:
    """Return the streak that these days make. It lasts until a whole day has been missed."""
    numbered = enumerate(sorted(days))
    runs = [
        [day for _, day in run] for _, run in groupby(numbered, lambda pair: pair[1].toordinal() - pair[0])
    ]
    is_alive = runs and runs[-1][-1] >= today - timedelta(days=1)
    return Streak(len(runs[-1]) if is_alive else 0, max(map(len, runs), default=0))


def days_fought(user: User) -> QuerySet[Try, date]:
    return user.daily_tries.filter(outcome__gte=Outcome.LOST).values_list("day__date", flat=True)


def streak_of(user: User) -> Streak:
    return streak_from(days_fought(user), timezone.localdate())
