"""The worker's tasks, which start events on time and keep online events moving."""

from celery import shared_task

from common.background import queue_after_commit
from tournaments.services import counting, events, online


@shared_task
def advance_event(event_id: int) -> None:
    """Count an event's ended bouts and start its next ones, a batch at a time."""
    if online.advance(event_id):
        queue_after_commit(advance_event, event_id)


@shared_task
def start_event(event_id: int) -> None:
    events.start_on_time(event_id)


@shared_task
def sweep() -> None:
    """Start the events that are due, and advance any whose task message was lost."""
    for event_id in events.due_to_start().values_list("pk", flat=True):
        queue_after_commit(start_event, event_id)
    ended = counting.ended_bouts().order_by().values_list("tournament", flat=True).distinct()
    ready = online.matches_owed_a_bout().values_list("tournament", flat=True).distinct()
    for event_id in {*ended, *ready}:
        queue_after_commit(advance_event, event_id)
