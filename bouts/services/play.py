"""Starts a bout, and takes its players' choices and concessions.

Each request checks and stores one action, and `bouts.live.advancing` does the rest on the worker.
"""

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from bouts import notifications, tasks
from bouts.games.hosted import ADAPTERS
from bouts.live import advancing, replay_cache
from bouts.live.bot_turns import pace_of
from bouts.models import Action, Bout, Seat, Status
from bouts.rankings import stakes
from bouts.services.access import locked_bout, own_seat_among
from common.background import queue_after_commit
from common.db.plain_sql import insert, save_fields
from common.errors import Conflict, Refused
from games.interface import IllegalAction
from games.replay import StalePrompt, Step, StepKind


def begin(bout: Bout, seats: list[Seat]) -> None:
    """Freeze the setup of a full table, inside the caller's transaction, and ask the first questions."""
    adapter = ADAPTERS[bout.game]
    version = bout.rules_version or adapter.game.versions[-1]
    setup = adapter.setup(bout, seats, version)
    bout.save_change(
        status=Status.LIVE, setup=setup, rules_version=version, **stakes.fixed_at_start(bout, seats)
    )
    notifications.started(bout, seats)
    notifications.to_move(bout, advancing.publish(bout, seats, advancing.rebuild(bout, [])))
    if any(seat.bot for seat in seats):
        queue_after_commit(tasks.TASK_BY_PACE[pace_of(bout.game, seats)], bout.pk)


@transaction.atomic
def choose(user: User, bout_id: int, prompt_id: str, action: object) -> None:
    """Answer a prompt. Sending the same answer again changes nothing."""
    bout = locked_bout(bout_id)
    seats = advancing.seats_in_play(bout.pk)
    _answer(bout, seats, own_seat_among(seats, user), prompt_id, action)


@transaction.atomic
def choose_by_form(user: User, bout_id: int, form: QueryDict) -> None:
    """Answer a prompt from the table's form. Sending the same answer again changes nothing."""
    bout, prompt_id = locked_bout(bout_id), form.get("prompt", "")
    seats = advancing.seats_in_play(bout.pk)
    seat = own_seat_among(seats, user)
    prompt = seat.prompt if seat.was_shown(prompt_id) else advancing.answered_prompt(bout, seat, prompt_id)
    if prompt is None:
        raise _too_late(seat, prompt_id)
    _answer(bout, seats, seat, prompt_id, ADAPTERS[bout.game].screen.action(prompt, form))


@transaction.atomic
def concede(user: User, bout_id: int) -> None:
    bout = locked_bout(bout_id)
    seats = advancing.seats_in_play(bout.pk)
    step = Step(own_seat_among(seats, user).number, StepKind.CONCEDE)
    steps = advancing.steps_of(bout)
    if step in steps:
        return
    _require_live(bout)
    try:
        _store(bout, seats, steps, step)
    except IllegalAction as error:
        raise Conflict(str(error), code="not_live") from error


def _answer(bout: Bout, seats: list[Seat], seat: Seat, prompt_id: str, action: object) -> None:
    steps = advancing.steps_of(bout)
    for earlier in steps:
        if prompt_id and (earlier.seat, earlier.prompt) == (seat.number, prompt_id):
            if earlier.kind == StepKind.TIMEOUT or earlier.action != action:
                raise _too_late(seat, prompt_id)
            return
    _require_live(bout)
    try:
        _store(bout, seats, steps, Step(seat.number, StepKind.CHOICE, prompt_id, action))
    except StalePrompt as error:
        raise _too_late(seat, prompt_id) from error
    except IllegalAction as error:
        raise Refused.about("action", str(error), "illegal_action") from error


def _too_late(seat: Seat, prompt_id: str) -> Conflict:
    """Return the error that says why a prompt can no longer be answered."""
    answers = Action.objects.filter(bout=seat.bout_id, seat=seat.number).exclude(prompt="")
    earlier = answers.filter(prompt=prompt_id).first()
    if earlier is None:
        return Conflict(_("That choice was for another moment of the bout."), code="stale_prompt")
    if earlier.kind == StepKind.TIMEOUT:
        return Conflict(_("Time ran out for that choice, so the default was played."), code="stale_prompt")
    return Conflict(_("You have already made that choice, and it is final."), code="stale_prompt")


def _store(bout: Bout, seats: list[Seat], earlier: list[Step], step: Step) -> None:
    # The step is tried after all stored ones, resolved or not, so the worker never meets an illegal one.
    replay = advancing.rebuild(bout, earlier)
    replay.play(step)
    insert([Action.of(bout, len(replay.steps), step)])
    seat = seats[step.seat]
    seat.prompt = seat.deadline = None
    seat.missed_in_a_row = 0
    if step.kind == StepKind.CONCEDE:
        stakes.note_leaving(bout, seat)
    else:
        seat.has_moved = True
    if advancing.has_work(bout, seats, replay):
        save_fields(seat, "prompt", "deadline", "missed_in_a_row", "has_moved")
        bout.save_unannounced(due_at=timezone.now())
        queue_after_commit(tasks.advance_bout, bout.pk)
    else:
        notifications.to_move(bout, advancing.publish(bout, seats, replay))
    replay_cache.keep(bout, replay)


def _require_live(bout: Bout) -> None:
    if bout.status == Status.WAITING:
        raise Conflict(_("The bout has not begun."), code="not_live")
    if bout.status != Status.LIVE:
        raise Conflict(_("The bout is over."), code="not_live")
