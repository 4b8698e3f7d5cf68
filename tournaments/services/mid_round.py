"""Recording results in the middle of a Swiss round, without deriving the whole event again.

Such a result changes no other match. It changes the tiebreaks only of its players and of their opponents,
which follow from the scores of those opponents' opponents. The audit checks this against a whole derivation.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from django.db import transaction
from django.db.models import F

from tournaments import notifications
from tournaments.formats.event import Standing, Step, reranked
from tournaments.formats.match import Result
from tournaments.formats.plan import Format
from tournaments.formats.standings import Scoreboard
from tournaments.models import EntryStatus, Report, StoredMatch, Tournament
from tournaments.models.entry import FIELD_STATUSES
from tournaments.models.match import result_to_json
from tournaments.services.stored_scores import scoreboard_around, store_scores
from tournaments.signals import event_changed


@dataclass(frozen=True)
class MidRoundResults:
    """Some results with the standings that follow from them, ready to be stored."""

    event: Tournament
    results: Mapping[StoredMatch, Result]
    scoreboard: Scoreboard
    standings: list[Standing]

    @classmethod
    def of(cls, event: Tournament, results: Mapping[StoredMatch, Result]) -> "MidRoundResults | None":
        """Work out the standings, or return None if the results could change more and so need a `Draw`."""
        if not _is_mid_round(event, results):
            return None
        players, before = _players(results), event.ranking
        if (scoreboard := scoreboard_around(event, before, players, steps=2)) is None:
            return None
        for row, result in results.items():
            scoreboard.add_match(replace(row.as_match(), result=result))
        field = event.entries.filter(status__in=FIELD_STATUSES).order_by("seed")
        statuses = dict(field.values_list("id", "status"))
        standings = reranked(
            event.plan,
            before,
            scoreboard,
            changed=players | scoreboard.opponents_of(players),
            seeds=list(statuses),
            disqualified={who for who, status in statuses.items() if status == EntryStatus.DISQUALIFIED},
        )
        return cls(event, results, scoreboard, standings)

    def store(self) -> None:
        """Store the results and the standings. The caller holds the event's lock."""
        for row, result in self.results.items():
            StoredMatch.objects.filter(pk=row.pk).update(
                result=result_to_json(result),
                ready=False,
                scorecards=[],
                disputed=False,
                version=F("version") + 1,
            )
        Report.objects.filter(match__in=list(self.results)).delete()
        store_scores(self.scoreboard, _players(self.results))
        notifications.announce_results(self.event, (row.pk for row in self.results))
        self.event.save_change(standings=self.standings, problem="")
        transaction.on_commit(partial(event_changed.send_robust, Tournament, event=self.event))


def _is_mid_round(event: Tournament, results: Mapping[StoredMatch, Result]) -> bool:
    """Return whether these decide matches of the latest Swiss round, which alone is open and stays so."""
    if event.format != Format.SWISS or event.step != Step.PLAY or event.cut_without is not None:
        return False
    others = event.matches.filter(ready=True).exclude(pk__in=[row.pk for row in results])
    open_rounds = set(others.values_list("round", flat=True).distinct())
    return open_rounds == {event.round} and all(row.ready and row.round == event.round for row in results)


def _players(results: Mapping[StoredMatch, Result]) -> set[int]:
    return {who for row in results for who in row.sides}
