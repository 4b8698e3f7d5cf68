"""Turning the bouts that have ended in an online event into the results of its matches."""

from django.db.models import Q, QuerySet

from bouts.models import Cancellation, Status
from bouts.services import event_bouts
from common import audit
from tournaments.formats.best_of import Series, result_from_places
from tournaments.formats.cut_seeding import CutRule
from tournaments.formats.match import ABSENT, Match, Result
from tournaments.models import BoutState, MatchBout, StoredMatch, Tournament
from tournaments.models.match import result_to_json
from tournaments.services.access import entries_by_id
from tournaments.services.mid_round import MidRoundResults
from tournaments.services.stored_matches import Draw
from tournaments.services.top_cut import places_in_cut


def ended_bouts() -> QuerySet[MatchBout]:
    """Return the event bouts that have ended and have not been counted yet."""
    return MatchBout.objects.filter(
        state=BoutState.OPEN, bout__status__in=[Status.FINISHED, Status.CANCELLED]
    )


def count_ended(event: Tournament) -> None:
    """Count the bouts that have ended in a locked event, and record the results that they decide."""
    BoutCount(event).store()


class BoutCount:
    """The bouts that have ended in an event, and what follows from them.

    Making one only reads. It may be stored under the event's lock, if the event's version is still the same.
    """

    def __init__(self, event: Tournament) -> None:
        self.event = event
        ended = ended_bouts().filter(tournament=event)
        # A stuck bout is nobody's fault, so it counts for nothing, and its match is owed another.
        is_stuck = Q(bout__cancellation=Cancellation.STUCK)
        self._stuck = list(ended.filter(is_stuck).values_list("pk", flat=True))
        self._ended = list(ended.exclude(is_stuck).select_related("match"))
        self._results = {
            link.match: result
            for link in self._ended
            if link.match and (result := _result_so_far(event, link.match, link))
        }
        self._change = self._ended and (MidRoundResults.of(event, self._results) or self._draw())

    def look_ahead(self) -> None:
        """Do the slow part of `store` now, which needs neither the lock nor the database."""
        if isinstance(self._change, Draw):
            self._change.look_ahead()

    def store(self) -> None:
        event = self.event
        event.bouts.filter(pk__in=self._stuck).update(state=BoutState.VOID)
        event.bouts.filter(pk__in=[link.pk for link in self._ended]).update(state=BoutState.COUNTED)
        for row, result in self._results.items():
            audit.record(
                None, "event.result", event, match=row.key, sides=row.sides, **result_to_json(result)
            )
        if isinstance(self._change, Draw):
            self._change.settle()
        elif self._change:
            self._change.store()

    def _draw(self) -> Draw:
        draw = Draw(self.event)
        for row, result in self._results.items():
            draw.record(row.key, result)
        return draw


def series_of(event: Tournament, match: Match) -> Series:
    """Return the best-of rules for this match, which say who its higher seed is."""
    seeds = dict(event.entries.filter(pk__in=match.entrants).values_list("id", "seed"))
    if match.is_knockout and event.cut_rule != CutRule.FIRST_ROUND:
        seeds |= places_in_cut(event)
    red, blue = (seeds[id] or 0 for id in match.entrants[:2])
    return Series(event.best_of, match.is_knockout, higher_seed=int(blue < red))


def _result_so_far(event: Tournament, row: StoredMatch, ended: MatchBout) -> Result | None:
    """Return the result that the match's bouts give with this one, or None if it needs another."""
    match = row.as_match()
    # A table plays on when one of its players is dropped or disqualified.
    present = [id for id, entry in entries_by_id(event, match.sides).items() if not entry.is_absent]
    bouts = []
    for link in row.bouts.filter(Q(state=BoutState.COUNTED) | Q(pk=ended.pk)).select_related("bout"):
        place_of = dict(zip(link.seated, event_bouts.places(link.bout), strict=True))
        bouts.append([(id in present and place_of.get(id)) or ABSENT for id in match.entrants])
    # A player whom the clock puts out counts as absent, and loses the whole match.
    if len(match.sides) > 2 or ABSENT in bouts[-1]:
        return result_from_places(bouts[-1])
    wins = [sum(red < blue for red, blue in bouts), sum(blue < red for red, blue in bouts)]
    draws = len(bouts) - sum(wins)
    series = series_of(event, match)
    return series.result(wins, draws) if series.is_over(wins, draws) else None
