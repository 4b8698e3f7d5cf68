"""Awards the packs that are earned by play."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import News, User
from binders.models import Pack, PackKind
from binders.services.copies import lock_accounts
from bouts.games.adapter import is_lesson
from bouts.live.advancing import steps_of
from bouts.models import Action, Bout, Seat, Status
from bouts.notifications import FINISHED
from games.replay import StepKind

EARNED_A_DAY = 3
_LEAVING = (StepKind.CONCEDE, StepKind.FORFEIT)
_SWEPT_BOUTS = 500
_SWEPT_FOR = timedelta(days=1)


class Earning(NamedTuple):
    """A pack that a bout earned for one of its players, if the day's limit allows."""

    user: User
    cause: str
    day: date


def bout_cause(bout_id: int) -> str:
    """Return the cause of any pack that a bout earns, whoever awards it, so that no bout earns two."""
    return f"bout:{bout_id}"


@transaction.atomic
def award_pack(user: User, cause: str, day: date | None = None) -> Pack | None:
    """Give the user a pack for this cause, and return it, or the one that the cause has already earned.

    It returns None if they have earned all that the day allows, or the account is deleted or suspended.
    """
    account, day = lock_accounts([user.pk]).get(user.pk), day or timezone.localdate()
    if account is None or not account.is_active or account.is_suspended:
        return None
    if earlier := account.packs.filter(cause=cause).first():
        return earlier
    if earned_on(account, day) >= EARNED_A_DAY:
        return None
    return account.packs.create(kind=PackKind.EARNED, cause=cause, day=day)


def earned_on(user: User, day: date) -> int:
    return user.packs.filter(kind=PackKind.EARNED, day=day).count()


def earning_seats(bout: Bout, seats: Sequence[Seat], left: Collection[int]) -> list[Seat]:
    """Return the seats that earn a pack from a finished bout, given the numbers of those that left it.

    Against another person it is enough to play to the end, and against bots one must win. A bout that ends
    because the others conceded or forfeited earns nothing, or two friends could take turns to give up.
    """
    stayed = [seat for seat in seats if seat.number not in left]
    if len(stayed) < 2 or is_lesson(bout.terms):
        return []
    people = [seat for seat in stayed if seat.user_id and seat.has_moved]
    assert bout.ranking
    return people if len(people) > 1 else [seat for seat in people if bout.ranking[0] == [seat.number]]


def earnings_of(bout_ids: Collection[int]) -> Iterator[Earning]:
    """Yield what these bouts earned, the earliest first, in three queries."""
    finished = Bout.objects.filter(pk__in=bout_ids, status=Status.FINISHED).order_by("ended_at")
    if not (bouts := list(finished.only("terms", "ranking", "ended_at"))):
        return
    seats, left = defaultdict(list), defaultdict(set)
    for seat in Seat.objects.filter(bout__in=bouts).select_related("user").defer("view", "lineup", "prompt"):
        seats[seat.bout_id].append(seat)
    leavings = Action.objects.filter(bout__in=bouts, kind__in=_LEAVING)
    for bout_id, number in leavings.values_list("bout", "seat"):
        left[bout_id].add(number)
    for bout in bouts:
        for seat in earning_seats(bout, seats[bout.pk], left[bout.pk]):
            assert seat.user
            yield Earning(seat.user, bout_cause(bout.pk), timezone.localdate(bout.ended_at))


def award_for_bout(bout_id: int) -> None:
    for earning in earnings_of([bout_id]):
        award_pack(*earning)


def has_pack_from(bout: Bout, seats: Sequence[Seat], seat: Seat) -> bool:
    """Return whether a finished bout's pack waits for this seat's player, or is about to be awarded."""
    assert bout.ended_at
    cause, day = bout_cause(bout.pk), timezone.localdate(bout.ended_at)
    packs = Pack.objects.filter(Q(cause=cause) | Q(kind=PackKind.EARNED, day=day), user=seat.user_id)
    opened = dict(packs.values_list("cause", "opened_at"))
    if cause in opened:
        return opened[cause] is None
    if bout.ended_at < timezone.now() - _SWEPT_FOR or len(opened) >= EARNED_A_DAY:
        return False
    return seat in earning_seats(bout, seats, {step.seat for step in steps_of(bout) if step.kind in _LEAVING})


def award_what_was_missed() -> None:
    """Award the packs of the latest bouts whose `bout_ended` a crash lost. The outbox lists those bouts."""
    news = News.objects.filter(kind=FINISHED.code, created_at__gte=timezone.now() - _SWEPT_FOR)
    latest = news.order_by("-created_at").values_list("subject_id", flat=True)[:_SWEPT_BOUTS]
    earnings = list(earnings_of([int(bout_id) for bout_id in latest]))
    packs = Pack.objects.filter(
        kind=PackKind.EARNED,
        user__in={earning.user.pk for earning in earnings},
        day__in={earning.day for earning in earnings},
    )
    given = set(packs.values_list("user", "cause", "day"))
    counts = Counter((user_id, day) for user_id, _cause, day in given)
    for user, cause, day in earnings:
        if (user.pk, cause, day) not in given and counts[user.pk, day] < EARNED_A_DAY:
            award_pack(user, cause, day)
