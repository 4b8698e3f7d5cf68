"""Closing a bout, with or without a result. The caller holds its lock."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.utils import timezone

from bouts import news
from bouts.models import Bout, Cancellation, Scorecard, Seat, Status
from bouts.signals import bout_ended
from bouts.standing import belts, ratings
from common.prepared import save_fields
from games.interface import Outcome


def finish(bout: Bout, seats: list[Seat], outcome: Outcome, digest: str) -> None:
    ranking = [list(group) for group in outcome.ranking]
    _close(bout, status=Status.FINISHED, ending=outcome.ending, ranking=ranking, digest=digest)
    Scorecard.objects.bulk_create(Scorecard(bout=bout, **asdict(score)) for score in outcome.scorecards)
    for number, place in places_in(ranking).items():
        seats[number].place = place
    if bout.rated:
        ratings.rate_bout(bout, seats)
    if bout.belt:
        belts.settle(bout, seats)
    for seat in seats:
        save_fields(seat, "place", "rating", "rating_change")
    news.finished(bout, seats)


def places_in(ranking: Sequence[Sequence[int]]) -> dict[int, int]:
    """Each seat's place. Two level firsts are followed by a third."""
    places: dict[int, int] = {}
    for group in ranking:
        places |= dict.fromkeys(group, len(places) + 1)
    return places


def cancel(bout: Bout, why: Cancellation) -> None:
    _close(bout, status=Status.CANCELLED, cancellation=why)
    bout.seats.update(prompt=None, deadline=None)
    news.cancelled(bout)


def _close(bout: Bout, **fields: object) -> None:
    bout.save_change(due_at=None, failures=0, ended_at=timezone.now(), **fields)
    transaction.on_commit(partial(bout_ended.send_robust, Bout, bout_id=bout.pk))
