"""The worker's part of a bout: resolving choices, applying missed clocks, moving bots and storing events.

Bots think between `resolve` and `store_moves`, while nothing is locked.
"""

from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from bouts import notifications
from bouts.live import clocks, missed_clocks, replay_cache
from bouts.live.bot_turns import BotTurn, Pace, pace_of
from bouts.live.remarks import remarks_on
from bouts.live.setup_cache import setup_of
from bouts.models import Action, Bout, BoutEvent, Cancellation, Seat, Status
from bouts.services import ending
from bouts.services.access import locked_bout
from common.db.plain_sql import Columns, from_json, insert, save_fields, select
from games import transcript
from games.hosted import GAMES
from games.interface import IllegalAction, Json, Outcome, Prompt
from games.replay import Replay, Step, StepKind

_SEATS = Columns(Seat, without={"view", "lineup"})


def rebuild(bout: Bout, steps: list[Step] | None = None) -> Replay:
    """Rebuild a bout's state by replaying its steps, which are read unless the caller has them."""
    return replay_cache.replay_of(bout, steps_of(bout) if steps is None else steps)


def steps_of(bout: Bout) -> list[Step]:
    rows = select(
        "SELECT seat, kind, prompt, action FROM bouts_action WHERE bout_id = %s ORDER BY number", bout.pk
    )
    return [Step(seat, StepKind(kind), prompt, from_json(action)) for seat, kind, prompt, action in rows]


def seats_in_play(bout_id: int) -> list[Seat]:
    """Return a bout's seats without their views and line-ups, which are slow to read."""
    return _SEATS.where("bout_id = %s ORDER BY number", bout_id)


def answered_prompt(bout: Bout, seat: Seat, prompt_id: str) -> Json | None:
    """Return the prompt with this id as it was put to the seat, if the seat has answered it."""
    steps = steps_of(bout)
    for number, step in enumerate(steps):
        if (step.seat, step.kind, step.prompt) == (seat.number, StepKind.CHOICE, prompt_id):
            prompt = rebuild(bout, steps[:number]).state.prompt(seat.number)
            return _as_json(prompt) if prompt else None
    return None


def has_work(bout: Bout, seats: list[Seat], replay: Replay) -> bool:
    """Return whether the worker has anything to do. A choice that only waits for another is no work."""
    return len(replay.events) > bout.event_count or _bot_to_move(seats, replay) is not None


def advance(bout_id: int) -> bool:
    """Do whatever is due in a bout, all in this thread, and return whether bots still have moves."""
    owed = resolve(bout_id)
    return owed is not None and store_moves(owed.turn, owed.turn.moves(owed.replay))


class Owed(NamedTuple):
    """What a bout's bots have yet to do, with a replay that they can start from."""

    turn: BotTurn
    replay: Replay


@transaction.atomic
def resolve(bout_id: int) -> Owed | None:
    """Do whatever is due in a bout, which may be nothing, except to move its bots."""
    bout = locked_bout(bout_id)
    if bout.due_at is None or bout.due_at > timezone.now():
        return None
    if bout.status == Status.WAITING:
        ending.cancel(bout, Cancellation.LAPSED)
        return None
    seats = seats_in_play(bout.pk)
    replay = rebuild(bout)
    stored = len(replay.steps)
    late = missed_clocks.count_misses(replay, seats)
    if missed_clocks.all_have_forfeited(seats, late):
        ending.cancel(bout, Cancellation.ABANDONED)
        return None
    missed_clocks.play_defaults_or_forfeit(bout, replay, late)
    turn = _bots_turn(bout, seats, replay)
    # A quick bot's move is a moment away, and one update can then show both.
    if turn is None or late or (turn.pace != Pace.QUICK and len(replay.events) > bout.event_count):
        _store(bout, seats, replay, stored)
    if turn is None:
        replay_cache.keep(bout, replay)
        return None
    return Owed(turn, replay)


@transaction.atomic
def store_moves(turn: BotTurn, moves: Sequence[Step]) -> bool:
    """Store the bots' moves that still apply. Return whether some did, and the bots have more to make.

    If the bout has moved on since they began to think, only the first can apply, as a person's choice would.
    Whatever moved it on has queued the next task.
    """
    bout = locked_bout(turn.bout_id)
    if bout.status != Status.LIVE:
        return False
    replay = rebuild(bout)
    stored = len(replay.steps)
    try:
        for move in moves if stored == len(turn.steps) else moves[:1]:
            replay.play(move)
    except IllegalAction:
        return False
    seats = seats_in_play(bout.pk)
    _store(bout, seats, replay, stored)
    replay_cache.keep(bout, replay)
    return _bot_to_move(seats, replay) is not None


def _store(bout: Bout, seats: list[Seat], replay: Replay, stored: int) -> None:
    """Store the replay's steps after the first `stored`, and publish their results."""
    insert(Action.of(bout, number, step) for number, step in enumerate(replay.steps[stored:], stored + 1))
    notifications.to_move(bout, publish(bout, seats, replay))


def publish(bout: Bout, seats: list[Seat], replay: Replay) -> list[Seat]:
    """Store the new events and what each viewer now sees, and return the seats with a new prompt."""
    now, state = timezone.now(), replay.state
    insert(
        BoutEvent(bout=bout, number=number, kind=event.kind, data=event.data, audience=event.audience)
        for number, event in enumerate(replay.events[bout.event_count :], bout.event_count + 1)
    )
    newly_asked = []
    moved = {step.seat for step in replay.steps if step.kind == StepKind.CHOICE}
    for seat in seats:
        prompt = None if seat.bot else state.prompt(seat.number)
        if prompt is None:
            seat.deadline = None
        elif not seat.was_shown(prompt.id):
            seat.deadline = clocks.deadline_for(bout, prompt, now)
            newly_asked.append(seat)
        shown, seat.prompt = seat.prompt, prompt and _as_json(prompt)
        seat.view, seat.has_moved = state.view(seat.number), seat.number in moved
        prompt_if_new = ["prompt"] if seat.prompt != shown or not shown else []
        save_fields(seat, "view", "deadline", "missed", "missed_in_a_row", "has_moved", *prompt_if_new)
    deadlines = [seat.deadline for seat in seats if seat.deadline]
    bout.save_change(
        view=state.view(None),
        event_count=len(replay.events),
        remarks=remarks_on(GAMES[bout.game], replay),
        past_first_round=bout.past_first_round or _is_past_first_round(seats, replay),
        due_at=now if _bot_to_move(seats, replay) else min(deadlines, default=now),
        failures=0,
    )
    if outcome := state.outcome():
        ending.finish(bout, seats, outcome, digest_of(bout, replay, outcome))
    return newly_asked


def _is_past_first_round(seats: list[Seat], replay: Replay) -> bool:
    """Return whether the first round is over, and everybody still in has made a move of their own."""
    return replay.state.is_past_first_round() and all(seat.has_moved or seat.left_early for seat in seats)


def digest_of(bout: Bout, replay: Replay, outcome: Outcome) -> str:
    """Return the digest that the export of this finished bout must have."""
    played = transcript.write(bout.game, bout.seed, setup_of(bout), replay.steps, replay.events, outcome)
    return str(played["digest"])


def _as_json(prompt: Prompt) -> Json:
    # `asdict` would copy every option on the way.
    return {field.name: getattr(prompt, field.name) for field in fields(prompt)}


def _bot_to_move(seats: list[Seat], replay: Replay) -> Seat | None:
    return next((seats[number] for number in replay.state.waiting() if seats[number].bot), None)


def _bots_turn(bout: Bout, seats: list[Seat], replay: Replay) -> BotTurn | None:
    if (seat := _bot_to_move(seats, replay)) is None:
        return None
    prompt = replay.state.prompt(seat.number)
    assert prompt is not None
    return BotTurn(
        bout_id=bout.pk,
        game=bout.game,
        setup=setup_of(bout),
        seed=bout.seed,
        steps=tuple(replay.steps),
        bots={each.number: each.bot for each in seats if each.bot},
        pace=pace_of(bout.game, seats),
        question=f"{bout.invite}:{seat.number}:{prompt.id}",
    )
