"""Counting points and tiebreaks, with each match's share kept so that every number can be explained."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from tournaments.formats.match import ABSENT, How, Match
from tournaments.formats.plan import Tiebreak

WIN, DRAW = 3, 1
LOWEST_RATE = 1 / 3
"""A win rate counts as at least this, so that one very weak opponent does not sink a tiebreak."""
# Rates that are equal as fractions must compare equal, however they were summed.
_DIGITS = 9


class MatchScore(NamedTuple):
    """What one entrant scored in one decided match. A Swiss stores these as lists, in this order."""

    title: str
    opponents: list[int]
    points: int
    outcome: str
    """One of `win`, `draw` and `loss`."""
    bout_points: int
    bouts: int
    is_bye: bool


@dataclass(slots=True)
class Tally:
    """One entrant's scores, with the points that they took and the most that they could have taken."""

    scores: list[MatchScore] = field(default_factory=list)
    points: int = 0
    possible: int = 0
    bout_points: int = 0
    bouts_possible: int = 0

    @property
    def match_rate(self) -> float:
        return floored_rate(self.points, self.possible)

    @property
    def bout_rate(self) -> float:
        return floored_rate(self.bout_points, self.bouts_possible)

    @property
    def opponents(self) -> list[int]:
        return [opponent for score in self.scores for opponent in score.opponents]

    @property
    def record(self) -> tuple[int, int, int]:
        """Return the numbers of wins, draws and losses."""
        outcomes = [score.outcome for score in self.scores]
        return outcomes.count("win"), outcomes.count("draw"), outcomes.count("loss")


def floored_rate(points: int, possible: int) -> float:
    """Return the share of the possible points that was won, but at least `LOWEST_RATE`."""
    return max(LOWEST_RATE, points / possible) if possible else LOWEST_RATE


class Scoreboard:
    """Every entrant's tally from the decided matches, and the tiebreaks that follow from them."""

    def __init__(self, entrants: Iterable[int], matches: Iterable[Match], table_size: int = 2) -> None:
        self.tallies = {entrant: Tally() for entrant in entrants}
        self._table_size = table_size
        for match in matches:
            self.add_match(match)

    def add_entrant(self, entrant: int, scores: Iterable[MatchScore]) -> None:
        """Add an entrant whose scores have been worked out before."""
        tally = self.tallies[entrant] = Tally()
        for score in scores:
            self._count(tally, score)

    def add_match(self, match: Match) -> None:
        if match.result:
            for side, entrant in enumerate(match.sides):
                if entrant:
                    self._count(self.tallies[entrant], self._score(match, side))

    def opponents_of(self, entrants: Iterable[int]) -> set[int]:
        return {opponent for entrant in entrants for opponent in self.tallies[entrant].opponents}

    def tiebreak(self, entrant: int, tiebreak: Tiebreak) -> float:
        tally = self.tallies[entrant]
        match tiebreak:
            case Tiebreak.OPPONENTS:
                return _mean([self.tallies[each].match_rate for each in tally.opponents])
            case Tiebreak.BOUTS:
                return round(tally.bout_rate, _DIGITS)
            case Tiebreak.OPPONENTS_BOUTS:
                return _mean([self.tallies[each].bout_rate for each in tally.opponents])
            case Tiebreak.HEAD_TO_HEAD:
                return sum(score.points for score in self.against_equal_points(entrant))
            case Tiebreak.WINS:
                return tally.record[0]

    def against_equal_points(self, entrant: int) -> list[MatchScore]:
        """Return the entrant's scores against those who have the same points."""
        tally = self.tallies[entrant]
        return [
            score
            for score in tally.scores
            if any(self.tallies[each].points == tally.points for each in score.opponents)
        ]

    def _score(self, match: Match, side: int) -> MatchScore:
        result = match.result
        assert result is not None
        place = result.places[side]
        outcome = "loss" if place != 1 else "win" if result.places.count(1) == 1 else "draw"
        usual = {"win": WIN, "draw": DRAW, "loss": 0}[outcome]
        points = usual
        if self._table_size > 2:
            points = 0 if place == ABSENT else max(1, self._table_size + 1 - place)
        bout_points, bouts = usual, 1
        if result.wins:
            bout_points, bouts = (
                WIN * result.wins[side] + DRAW * result.draws,
                sum(result.wins) + result.draws,
            )
        opponents = [each for each in match.sides if each and each != match.sides[side]]
        is_bye = result.how == How.BYE
        return MatchScore(match.title, opponents, points, outcome, bout_points, bouts, is_bye)

    def _count(self, tally: Tally, score: MatchScore) -> None:
        tally.scores.append(score)
        tally.points += score.points
        tally.possible += self._table_size if self._table_size > 2 else WIN
        tally.bout_points += score.bout_points
        tally.bouts_possible += WIN * score.bouts


def _mean(rates: Sequence[float]) -> float:
    return round(fmean(rates), _DIGITS) if rates else 0
