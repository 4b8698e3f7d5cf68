"""Storing what each entrant of a Swiss has scored, so that a few tallies can be had without every match."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from tournaments.formats.event import Standing
from tournaments.formats.standings import MatchScore, Scoreboard
from tournaments.models import StoredScores, Tournament


def scores_in(event: Tournament) -> dict[int, list[MatchScore]]:
    """Return the stored scores of all the event's entrants who have any."""
    return _read(StoredScores.objects.filter(entry__tournament=event))


def store_scores(scoreboard: Scoreboard, entrants: Iterable[int]) -> None:
    rows = (StoredScores(entry_id=who, scores=scoreboard.tallies[who].scores) for who in entrants)
    StoredScores.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["entry"], update_fields=["scores"]
    )


def store_changed_scores(event: Tournament, scoreboard: Scoreboard) -> None:
    """Make the stored scores those of a whole event's scoreboard."""
    stored = scores_in(event)
    changed = [who for who, tally in scoreboard.tallies.items() if tally.scores != stored.get(who, [])]
    store_scores(scoreboard, changed)


def scoreboard_around(
    event: Tournament, standings: Sequence[Standing], entrants: Iterable[int], steps: int
) -> Scoreboard | None:
    """Return a scoreboard of these entrants, their opponents, and so on for this many steps.

    Return None if the scores are not stored, as in an event that has not changed since release 1.
    """
    played = {row.entrant: row.wins + row.draws + row.losses for row in standings}
    scoreboard, wanted = Scoreboard((), (), event.table_size), set(entrants)
    for _ in range(steps + 1):
        stored = _read(StoredScores.objects.filter(entry__in=wanted))
        for who in wanted:
            if len(scores := stored.get(who, [])) != played.get(who):
                return None
            scoreboard.add_entrant(who, scores)
        wanted = scoreboard.opponents_of(wanted) - scoreboard.tallies.keys()
    return scoreboard


def _read(rows: QuerySet[StoredScores]) -> dict[int, list[MatchScore]]:
    return {
        entry: [MatchScore(*score) for score in scores]
        for entry, scores in rows.values_list("entry", "scores")
    }
