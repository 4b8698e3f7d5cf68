"""The worker's part of a bout: resolving choices, applying missed clocks, moving bots and storing events."""

from dataclasses import fields

from django.db import transaction
from django.utils import timezone

from bouts import notifications
from bouts.live import clocks, missed_clocks
from bouts.live.remarks import remarks_on
from bouts.live.setup_cache import setup_of
from bouts.models import Action, Bout, BoutEvent, Cancellation, Seat, Status
from bouts.services import ending
from bouts.services.access import locked_bout
from common.db.plain_sql import Columns, from_json, insert, save_fields, select
from games import transcript
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Json, Outcome, Prompt
from games.replay import Replay, Step, StepKind

# Bots think while the bout is locked, which on SQLite holds up every other writer.
BOT_MOVES_A_TRANSACTION = 10

_SEATS = Columns(Seat, without={"view", "lineup"})


def rebuild(bout: Bout, steps: list[Step] | None = None) -> Replay:
    """Rebuild a bout's state by replaying its steps, which are read unless the caller has them."""
    return Replay(GAMES[bout.game], setup_of(bout), bout.seed, steps_of(bout) if steps is None else steps)


def steps_of(bout: Bout) -> list[Step]:
    rows = select(
        "SELECT seat, kind, prompt, action FROM bouts_action WHERE bout_id = %s ORDER BY number", bout.pk
    )
    return [Step(seat, StepKind(kind), prompt, from_json(action)) for seat, kind, prompt, action in rows]


def seats_in_play(bout_id: int) -> list[Seat]:
    """Return a bout's seats without their views and line-ups, which are slow to read."""
    return _SEATS.where("bout_id = %s ORDER BY number", bout_id)


def has_work(bout: Bout, seats: list[Seat], replay: Replay) -> bool:
    """Return whether the worker has anything to do. A choice that only waits for another is no work."""
    return len(replay.events) > bout.event_count or _bot_to_move(seats, replay) is not None


@transaction.atomic
def advance(bout_id: int) -> bool:
    """Do whatever is due in a bout, which may be nothing, and return whether bots still have moves."""
    bout = locked_bout(bout_id)
    if bout.due_at is None or bout.due_at > timezone.now():
        return False
    if bout.status == Status.WAITING:
        ending.cancel(bout, Cancellation.LAPSED)
        return False
    seats = seats_in_play(bout.pk)
    replay = rebuild(bout)
    stored = len(replay.steps)
    late = missed_clocks.count_misses(replay, seats)
    if missed_clocks.all_have_forfeited(seats, late):
        ending.cancel(bout, Cancellation.ABANDONED)
        return False
    missed_clocks.play_defaults_or_forfeit(bout, replay, late)
    _move_bots(bout, seats, replay)
    insert(Action.of(bout, number, step) for number, step in enumerate(replay.steps[stored:], stored + 1))
    notifications.to_move(bout, publish(bout, seats, replay))
    return _bot_to_move(seats, replay) is not None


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


def _move_bots(bout: Bout, seats: list[Seat], replay: Replay) -> None:
    for _ in range(BOT_MOVES_A_TRANSACTION):
        if (seat := _bot_to_move(seats, replay)) is None:
            return
        prompt = replay.state.prompt(seat.number)
        assert prompt is not None
        seen = [event for event in replay.events if event.visible_to(seat.number)]
        dice = Dice(bout.seed, "bot", seat.number, prompt.id)
        action = GAMES[bout.game].bots[seat.bot](replay.state.view(seat.number), prompt, seen, dice)
        replay.play(Step(seat.number, StepKind.CHOICE, prompt.id, action))
