"""The worker's part of a lab run. It claims a chunk of bouts for a while, plays it, and counts it once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from common.background import run_aside
from decks.models import LabChunk, LabRun, LabStatus
from games.trading.cards import card_from_json, version_of
from games.trading.decks.deck import Deck
from games.trading.decks.playtest import play_bouts
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline, RuleSet

CLAIM_LASTS = timedelta(minutes=2)
STALLED_AFTER = timedelta(seconds=30)
MOST_CLAIMS = 3
RUNS_KEPT_FOR = timedelta(days=90)


@transaction.atomic
def claim_chunk(run_id: int, turn: int) -> LabChunk | None:
    """Claim a run's next chunk, or return None. A chunk that was claimed too often fails the run.

    Only the first message for a turn gets a chunk, so a repeated one never wins a run a larger share.
    """
    run = _locked_if_running(run_id)
    if run is None or turn != next_turn(run_id):
        return None
    chunk = _unclaimed(run).order_by("id").first()
    if chunk is None:
        return None
    if chunk.claims == MOST_CLAIMS:
        run.status = LabStatus.FAILED
        run.save(update_fields=["status"])
        return None
    run.stirred_at = timezone.now()
    run.save(update_fields=["stirred_at"])
    chunk.claims += 1
    chunk.claimed_until = run.stirred_at + CLAIM_LASTS
    chunk.save(update_fields=["claims", "claimed_until"])
    return chunk


def next_turn(run_id: int) -> int:
    """Return the turn that the run's next message must carry, which is how many claims it has had."""
    return int(LabChunk.objects.filter(run_id=run_id).aggregate(turn=Sum("claims", default=0))["turn"])


def play_chunk(chunk: LabChunk) -> None:
    """Play a chunk's bouts and store the result, unless it is stored already or the run has ended."""
    run = chunk.run
    # A run that an upgrade interrupts is finished under the rules that its cards were written for.
    version = version_of(next(card for card in run.cards if card["type"] == "fighter"))
    if chunk.starter:
        opponent = starter_deck(Discipline(chunk.starter), version)
    else:
        opponent = Deck(tuple(map(card_from_json, run.opponent_cards)))
    counts = run_aside(
        play_bouts,
        Deck(tuple(map(card_from_json, run.cards))),
        opponent,
        RuleSet(chunk.rules),
        f"{run.seed}/{chunk.starter}/{chunk.rules}",
        range(chunk.first, chunk.first + chunk.bouts),
        version,
    )
    with transaction.atomic():
        running = _locked_if_running(run.pk)
        if running and running.chunks.filter(pk=chunk.pk, result__isnull=True).update(result=counts):
            running.played += chunk.bouts
            if running.played == running.bouts:
                running.status = LabStatus.FINISHED
            running.save(update_fields=["played", "status"])


def stalled_runs() -> list[int]:
    """Return the ids of runs that no worker has touched for a while, and mark them as touched now."""
    now = timezone.now()
    stalled = LabRun.objects.filter(status=LabStatus.RUNNING, stirred_at__lt=now - STALLED_AFTER)
    return [id for id in stalled.values_list("id", flat=True) if stalled.filter(pk=id).update(stirred_at=now)]


def delete_old_runs() -> None:
    """Delete the runs that are older than `RUNS_KEPT_FOR`."""
    LabRun.objects.filter(created_at__lt=timezone.now() - RUNS_KEPT_FOR).only("id").delete()


def _locked_if_running(run_id: int) -> LabRun | None:
    return LabRun.objects.select_for_update().filter(pk=run_id, status=LabStatus.RUNNING).first()


def _unclaimed(run: LabRun) -> QuerySet[LabChunk]:
    return run.chunks.filter(Q(claimed_until=None) | Q(claimed_until__lt=timezone.now()), result__isnull=True)
