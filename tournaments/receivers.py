"""Signal receivers that wake the worker when an online event has bouts to count or to start."""

from typing import Any

from django.dispatch import receiver

from bouts.signals import bout_ended
from common.background import queue_after_commit
from tournaments.models import BoutState, MatchBout, Tournament
from tournaments.signals import event_changed
from tournaments.tasks import advance_event


@receiver(bout_ended)
def count_ended_bout(bout_id: int, **kwargs: Any) -> None:
    for link in MatchBout.objects.filter(bout=bout_id, state=BoutState.OPEN):
        queue_after_commit(advance_event, link.tournament_id)


@receiver(event_changed)
def start_owed_bouts(event: Tournament, **kwargs: Any) -> None:
    if event.is_online:
        queue_after_commit(advance_event, event.pk)
