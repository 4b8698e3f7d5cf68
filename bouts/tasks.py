"""The Celery tasks that advance bouts, keep their clocks, vacate belts and count what is played."""

from datetime import timedelta

from celery import shared_task
from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from bouts.games.trading.usage import counts
from bouts.live import advancing, clocks
from bouts.live.bot_turns import Pace
from bouts.models import Bout, Seat
from bouts.rankings import belts
from common.background import queue_after_commit, run_aside, run_aside_promptly
from common.db.plain_sql import select
from common.web import heartbeat

LONGEST_RETRY_SECONDS = 300
REMIND_AGAIN_SECONDS = 5
THINK_AGAIN_SECONDS = 2
# Only the bouts of bots that have waited longest are queued again, however many there are.
UNATTENDED_REMINDERS = 8
# Only a worker with processes of its own can interrupt a task, so the embedded one has no limit.
LONGEST_TASK_SECONDS = 60

# A task that does not heed the first limit loses its process at the second.
_bout_task = shared_task(soft_time_limit=LONGEST_TASK_SECONDS, time_limit=LONGEST_TASK_SECONDS + 15)


@_bout_task
def advance_bout(bout_id: int) -> None:
    """Do whatever is due in one bout. This queue is for people's choices, so only quick bots move here."""
    _advance(bout_id, Pace.QUICK)


@_bout_task
def move_slow_bot(bout_id: int) -> None:
    """Move a slow bot for which a person is waiting."""
    _advance(bout_id, Pace.SLOW)


@_bout_task
def play_unattended_bout(bout_id: int) -> None:
    """Make the next moves of a bout with no person in it."""
    _advance(bout_id, Pace.UNATTENDED)


TASK_BY_PACE = {Pace.QUICK: advance_bout, Pace.SLOW: move_slow_bot, Pace.UNATTENDED: play_unattended_bout}


def _advance(bout_id: int, pace: Pace) -> None:
    """Resolve a bout, move its bots if they are of this pace, and queue whatever is left for them to do."""
    try:
        owed = advancing.resolve(bout_id)
        if owed and (owed.turn.pace != pace or _move_bots(owed)):
            queue_after_commit(TASK_BY_PACE[owed.turn.pace], bout_id)
    except Exception:
        _retry_later(bout_id)
        raise


def _move_bots(owed: advancing.Owed) -> bool:
    """Move the bots, and return whether this task must queue another."""
    turn = owed.turn
    if turn.pace == Pace.QUICK:
        return advancing.store_moves(turn, turn.moves(owed.replay))
    # The opponent's choice and the sweep each send a message, which would set a second worker thinking.
    if not cache.add(f"thinking:{turn.question}", True, THINK_AGAIN_SECONDS):
        return False
    aside = run_aside_promptly if turn.pace == Pace.SLOW else run_aside
    return advancing.store_moves(turn, aside(turn.moves))


@shared_task
def sweep() -> None:
    """Keep the clocks running, and queue every bout that is due, in case its message was lost."""
    now = timezone.now()
    if heartbeat.web_is_up():  # Otherwise players cannot choose, so this is downtime.
        clocks.record_pulse(now)
    # Nearly every sweep ends here, which keeps an idle site idle.
    if not select("SELECT 1 FROM bouts_bout WHERE due_at <= %s LIMIT 1", now):
        return
    # Locked bouts are skipped, or one stuck bout would soon have every worker waiting for its lock.
    due = Bout.objects.filter(due_at__lte=now).select_for_update(no_key=True, skip_locked=True)
    attended = Exists(Seat.objects.filter(bout=OuterRef("pk"), bot=""))
    rows = due.annotate(attended=attended).order_by("due_at").values_list("pk", "due_at", "attended")
    with transaction.atomic():
        bouts = list(rows)
    unattended = [row for row in bouts if not row[2]][:UNATTENDED_REMINDERS]
    for bout_id, due_at, is_attended in [row for row in bouts if row[2]] + unattended:
        # A reminder at every sweep would bury workers that had fallen behind.
        if cache.add(f"reminded:{bout_id}:{due_at:%X.%f}", True, REMIND_AGAIN_SECONDS):
            queue_after_commit(advance_bout if is_attended else play_unattended_bout, bout_id)


@shared_task
def vacate_belts() -> None:
    belts.vacate_undefended(timezone.now())


@shared_task
def count_usage() -> None:
    counts.recount()


@transaction.atomic
def _retry_later(bout_id: int) -> None:
    """Put off a bout whose task failed, for longer each time, so that it holds up no other.

    One that somebody else has locked is left due, for the sweep to find once it is free.
    """
    unfinished = Bout.objects.filter(pk=bout_id, due_at__isnull=False)
    free = unfinished.select_for_update(no_key=True, skip_locked=True)
    if (failures := free.values_list("failures", flat=True).first()) is not None:
        wait = timedelta(seconds=min(2 ** (failures + 1), LONGEST_RETRY_SECONDS))
        unfinished.update(failures=failures + 1, due_at=timezone.now() + wait)
