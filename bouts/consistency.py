"""Checks, for `ringside audit`, that what is stored of a bout follows from its setup, seed and actions."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from bouts.live import advancing
from bouts.live.setup_cache import setup_of
from bouts.models import Bout, Cancellation, Status
from bouts.services.ending import places_in
from games.interface import IllegalAction, RoundScore
from games.replay import Replay


def problems(bout: Bout) -> Iterator[str]:
    """Replay a bout, and yield a sentence for each stored thing that differs from the replay."""
    return (f"Bout {bout.pk}: {problem}" for problem in _problems(bout))


def _problems(bout: Bout) -> Iterator[str]:
    is_finished = bout.status == Status.FINISHED
    if not is_finished and (bout.scorecards.exists() or bout.seats.exclude(place=None).exists()):
        yield "it has scorecards or places, but is not finished."
    if bout.setup is None and bout.status in (Status.WAITING, Status.CANCELLED):
        return
    if bout.cancellation == Cancellation.STUCK:
        return  # It may have been made void because it cannot be replayed.
    try:
        replay = advancing.rebuild(bout)
    except IllegalAction as error:
        yield f"a stored action is against the rules. {error}"
        return
    if bout.rules_version != setup_of(bout)["version"]:
        yield f"it is marked as rules version {bout.rules_version}, which is not that of its setup."
    # A choice is stored before the worker stores its events, so until the end those may lag.
    due = replay.events if is_finished else replay.events[: bout.event_count]
    stored = [list(row) for row in bout.events.values_list("kind", "data", "audience")]
    if number := _first_difference(stored, [(event.kind, event.data, event.audience) for event in due]):
        yield f"event {number} is not what the actions lead to."
    if bout.event_count != len(due):
        yield f"it counts {bout.event_count} events, where the actions lead to {len(due)}."
    if is_finished:
        yield from _result_problems(bout, replay)


def _result_problems(bout: Bout, replay: Replay) -> Iterator[str]:
    if (outcome := replay.state.outcome()) is None:
        yield "it is marked finished, but its actions stop before the end."
        return
    stored = tuple(row.as_score() for row in bout.scorecards.all())
    # A digest from release 1 covers the judges' reasons as they were worded then.
    if bout.digest != advancing.digest_of(bout, replay, replace(outcome, scorecards=stored)):
        yield "its setup, seed and actions do not come to the digest that it ended with."
    if _first_difference([bout.ending, bout.ranking], [outcome.ending, outcome.ranking]):
        yield f"its result should be {outcome.ending}, with the seats ranked {json.dumps(outcome.ranking)}."
    if dict(bout.seats.values_list("number", "place")) != places_in(outcome.ranking):
        yield "its players' places do not follow from the actions."
    for found, due in zip_longest(stored, outcome.scorecards):
        if not (found and due and _is_scored_alike(found, due)):
            score = due or found
            yield f"the scorecard of {score.judge} for round {score.round} is not what the actions lead to."


def _is_scored_alike(stored: RoundScore, due: RoundScore) -> bool:
    """Return whether a stored score is the replay's, wording aside. Release 1 stored no grounds."""
    return stored == replace(due, reason=stored.reason, grounds=stored.grounds and due.grounds)


def _first_difference(stored: Sequence[object], due: Sequence[object]) -> int | None:
    """Return where two lists first differ, counting from 1. They are compared as JSON, as stored."""
    pairs = zip_longest(stored, json.loads(json.dumps(due)))
    return next((number for number, (found, wanted) in enumerate(pairs, 1) if found != wanted), None)
