"""Closing a bout, with or without a result. The caller holds its lock."""

from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.utils import timezone

from bouts import news
from bouts.models import Bout, Cancellation, Scorecard, Seat, Status
from bouts.signals import bout_ended
from bouts.standing import belts, ratings
from games.interface import Outcome


def finish(bout: Bout, seats: list[Seat], outcome: Outcome) -> None:
    ranking = [list(group) for group in outcome.ranking]
    _close(bout, status=Status.FINISHED, ending=outcome.ending, ranking=ranking)
    Scorecard.objects.bulk_create(Scorecard(bout=bout, **asdict(score)) for score in outcome.scorecards)
    place = 1
    for group in ranking:
        for number in group:
            seats[number].place = place
        place += len(group)
    if bout.rated:
        ratings.rate_bout(bout, seats)
    if bout.belt:
        belts.settle(bout, seats)
    Seat.objects.bulk_update(seats, ["place", "rating", "rating_change"])
    news.finished(bout, seats)


def cancel(bout: Bout, why: Cancellation) -> None:
    _close(bout, status=Status.CANCELLED, cancellation=why)
    bout.seats.update(prompt=None, deadline=None)
    news.cancelled(bout)


def _close(bout: Bout, **fields: object) -> None:
    bout.save_change(due_at=None, ended_at=timezone.now(), **fields)
    transaction.on_commit(partial(bout_ended.send_robust, Bout, bout_id=bout.pk))
