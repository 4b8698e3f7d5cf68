"""Ends a bout, with or without a result. The caller holds the bout's lock."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from bouts import notifications
from bouts.models import Bout, Cancellation, Scorecard, Seat, Status
from bouts.rankings import belts, ratings
from bouts.signals import bout_ended
from common.db.plain_sql import save_fields
from common.push.publishing import announce
from games.interface import Outcome


def finish(bout: Bout, seats: list[Seat], outcome: Outcome, digest: str) -> None:
    """Store a bout's result, update ratings and belts, and tell its players."""
    ranking = [list(group) for group in outcome.ranking]
    _close(bout, status=Status.FINISHED, ending=outcome.ending, ranking=ranking, digest=digest)
    Scorecard.objects.bulk_create(Scorecard(bout=bout, **asdict(score)) for score in outcome.scorecards)
    for number, place in places_in(ranking).items():
        seats[number].place = place
    stakes = ratings.rate_bout(bout, seats)
    if bout.rated and not stakes.rated and not bout.keeps_first_rating_rules:
        bout.save_change(unrated_because=stakes.unrated_because)
    if stakes.for_belt:
        belts.settle(bout, seats)
    for seat in seats:
        save_fields(seat, "place", "rating", "rating_change", "idle_days")
    notifications.finished(bout, seats)


def places_in(ranking: Sequence[Sequence[int]]) -> dict[int, int]:
    """Return each seat's place, by its number. Two level firsts are followed by a third."""
    places: dict[int, int] = {}
    for group in ranking:
        places |= dict.fromkeys(group, len(places) + 1)
    return places


def cancel(bout: Bout, why: Cancellation) -> None:
    _close(bout, status=Status.CANCELLED, cancellation=why)
    bout.seats.update(prompt=None, deadline=None)
    notifications.cancelled(bout)
    refresh_rematch_offer(bout)


def refresh_rematch_offer(bout: Bout) -> None:
    """If this is a rematch, have the open pages of the bout before it show what became of the offer."""
    if bout.rematch_of_id:
        earlier = Bout.objects.filter(pk=bout.rematch_of_id)
        # This waits for the commit, because offering a rematch locks the two bouts in the other order.
        transaction.on_commit(lambda: earlier.update(version=F("version") + 1), robust=True)
        announce("bout", bout.rematch_of_id)


def _close(bout: Bout, **fields: object) -> None:
    bout.save_change(due_at=None, failures=0, ended_at=timezone.now(), **fields)
    transaction.on_commit(partial(bout_ended.send_robust, Bout, bout_id=bout.pk))
