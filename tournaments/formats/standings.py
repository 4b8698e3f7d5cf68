"""Counting points and tiebreaks, with each match's share kept so that every number can be explained."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from tournaments.formats.match import ABSENT, Match
from tournaments.formats.plan import Tiebreak

WIN, DRAW = 3, 1
LOWEST_RATE = 1 / 3
"""A win rate counts as at least this, so that one very weak opponent does not sink a tiebreak."""
# Rates that are equal as fractions must compare equal, however they were summed.
_DIGITS = 9


@dataclass(frozen=True, slots=True)
class MatchScore:
    """What one entrant scored in one decided match."""

    match: Match
    opponents: tuple[int, ...]
    points: int
    outcome: str
    """One of `win`, `draw` and `loss`."""
    bout_points: int
    bouts: int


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
    return max(LOWEST_RATE, points / possible) if possible else LOWEST_RATE


class Scoreboard:
    """Every entrant's tally from the decided matches, and the tiebreaks that follow from them."""

    def __init__(self, entrants: Iterable[int], matches: Iterable[Match], table_size: int = 2) -> None:
        self.tallies = {entrant: Tally() for entrant in entrants}
        self._table_size = table_size
        for match in matches:
            if match.result:
                for side, entrant in enumerate(match.sides):
                    if entrant:
                        self._enter(self.tallies[entrant], match, side)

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

    def _enter(self, tally: Tally, match: Match, side: int) -> None:
        result = match.result
        assert result is not None
        place = result.places[side]
        outcome = "loss" if place != 1 else "win" if result.places.count(1) == 1 else "draw"
        usual = {"win": WIN, "draw": DRAW, "loss": 0}[outcome]
        points, possible = usual, WIN
        if self._table_size > 2:
            points = 0 if place == ABSENT else max(1, self._table_size + 1 - place)
            possible = self._table_size
        bout_points, bouts = usual, 1
        if result.wins:
            bout_points, bouts = (
                WIN * result.wins[side] + DRAW * result.draws,
                sum(result.wins) + result.draws,
            )
        opponents = tuple(each for each in match.sides if each and each != match.sides[side])
        tally.scores.append(MatchScore(match, opponents, points, outcome, bout_points, bouts))
        tally.points += points
        tally.possible += possible
        tally.bout_points += bout_points
        tally.bouts_possible += WIN * bouts


def _mean(rates: Sequence[float]) -> float:
    return round(fmean(rates), _DIGITS) if rates else 0
