"""The Celery tasks that advance bouts, keep their clocks and vacate belts."""

from datetime import timedelta

from celery import shared_task
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from bouts.live import advancing, clocks
from bouts.models import Bout
from bouts.rankings import belts
from common.background import queue_after_commit
from common.web import heartbeat

LONGEST_RETRY_SECONDS = 300
REMIND_AGAIN_SECONDS = 5
# Only a worker with processes of its own can interrupt a task, so the embedded one has no limit.
LONGEST_TASK_SECONDS = 60


@shared_task(soft_time_limit=LONGEST_TASK_SECONDS)
def advance_bout(bout_id: int) -> None:
    """Do whatever is due in one bout, and queue this again while bots still have moves."""
    try:
        more = advancing.advance(bout_id)
    except Exception:
        _retry_later(bout_id)
        raise
    if more:
        queue_after_commit(advance_bout, bout_id)


@shared_task
def sweep() -> None:
    """Keep the clocks running, and queue every bout that is due, in case its message was lost."""
    now = timezone.now()
    if heartbeat.web_is_up():  # Otherwise players cannot choose, so this is downtime.
        clocks.record_pulse(now)
    # Locked bouts are skipped, or one stuck bout would soon have every worker waiting for its lock.
    due = Bout.objects.filter(due_at__lte=now).select_for_update(no_key=True, skip_locked=True)
    with transaction.atomic():
        for bout_id, due_at in due.order_by("due_at").values_list("pk", "due_at"):
            # A reminder at every sweep would bury workers that had fallen behind.
            if cache.add(f"reminded:{bout_id}:{due_at:%X.%f}", True, REMIND_AGAIN_SECONDS):
                queue_after_commit(advance_bout, bout_id)


@shared_task
def vacate_belts() -> None:
    belts.vacate_undefended(timezone.now())


def _retry_later(bout_id: int) -> None:
    """Put off a bout whose task failed, for longer each time, so that it holds up no other."""
    unfinished = Bout.objects.filter(pk=bout_id, due_at__isnull=False)
    failures = (unfinished.values_list("failures", flat=True).first() or 0) + 1
    wait = timedelta(seconds=min(2**failures, LONGEST_RETRY_SECONDS))
    unfinished.update(failures=failures, due_at=timezone.now() + wait)
