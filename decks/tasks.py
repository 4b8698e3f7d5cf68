"""The Celery tasks that play lab runs and recheck decks."""

from celery import shared_task

from common.background import queue_after_commit
from decks.lab import chunks
from decks.services.card_changes import recheck_stale_decks


# A late acknowledgement stops a busy worker from reserving the message that an idle one could take.
@shared_task(acks_late=True)
def play_lab_chunk(run_id: int, turn: int = 0) -> None:
    """Play one chunk of a run.

    A run has one message in the queue, and whoever takes it posts the next before starting work. So every
    idle worker joins in, while an import or another run never waits behind more than one chunk of it.
    """
    if chunk := chunks.claim_chunk(run_id, turn):
        queue_after_commit(play_lab_chunk, run_id, turn + 1)
        chunks.play_chunk(chunk)


@shared_task
def sweep_lab() -> None:
    """Restart the lab runs whose message or worker was lost, and delete old ones."""
    for run_id in chunks.stalled_runs():
        queue_after_commit(play_lab_chunk, run_id, chunks.next_turn(run_id))
    chunks.delete_old_runs()


@shared_task
def recheck_decks() -> None:
    """Recheck decks after a release has changed the catalogue, a batch at a time."""
    if recheck_stale_decks():
        queue_after_commit(recheck_decks)
