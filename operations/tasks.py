"""The sweeps that remove expired sessions and idle guests, and a worker's answer to `doctor`."""

from celery import current_app, shared_task
from django.core.management import call_command

from common.background import queue_after_commit
from operations.personal_data import idle_guests


@shared_task
def clear_sessions() -> None:
    """Delete the rows of expired sessions, which Django otherwise keeps."""
    call_command("clearsessions")


@shared_task
def remove_idle_guests() -> None:
    """Remove the guests who never made a choice and can no longer log in."""
    if idle_guests.remove_idle_guests():
        queue_after_commit(remove_idle_guests)


@shared_task
def answer_doctor(reply_to: str, queue: str) -> None:
    """Tell a waiting `ringside doctor` that a worker has taken its message from this queue."""
    with current_app.connection_for_write() as broker, broker.SimpleBuffer(reply_to) as replies:
        replies.put(queue)
