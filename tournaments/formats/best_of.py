"""Working out a match's result from bouts won, finishing places or the judges' cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from common.errors import Refused
from tournaments.formats.match import ABSENT, How, Result

DRAWS_TO_SETTLE = 3
"""After this many drawn bouts in an elimination match, the higher seed goes through."""


@dataclass(frozen=True)
class Series:
    """The rules of a best-of-N match between two entrants."""

    best_of: int
    knockout: bool
    higher_seed: int = 0
    """The index of the side, 0 or 1, that has the higher seed."""

    @property
    def needed(self) -> int:
        """Return how many bouts a side must win to take the match."""
        return self.best_of // 2 + 1

    def is_over(self, wins: Sequence[int], draws: int) -> bool:
        if self.knockout:
            return max(wins) >= self.needed or draws >= DRAWS_TO_SETTLE
        left = self.best_of - sum(wins) - draws
        return left <= 0 or abs(wins[0] - wins[1]) > left

    def result(self, wins: Sequence[int], draws: int = 0) -> Result:
        """Return the result for a score, or refuse an impossible one. Time may have cut the series short."""
        self._check(wins, draws)
        places = (1 + (wins[0] < wins[1]), 1 + (wins[1] < wins[0]))
        if self.knockout and wins[0] == wins[1]:
            if draws < DRAWS_TO_SETTLE:
                detail = gettext(
                    "An elimination match needs a winner, so fight again. "
                    "After %(count)d drawn bouts the higher seed goes through."
                )
                raise bad_result(detail % {"count": DRAWS_TO_SETTLE})
            places = (2, 1) if self.higher_seed else (1, 2)
        return Result(places, How.PLAYED, tuple(wins), draws)

    def _check(self, wins: Sequence[int], draws: int) -> None:
        if len(wins) != 2:
            raise bad_result(gettext("Give the bouts won by each of the two sides."))
        # At a table, players may fight a drawn bout again, so a few draws are allowed beyond the series.
        most_draws = DRAWS_TO_SETTLE if self.knockout else max(DRAWS_TO_SETTLE, self.best_of - sum(wins))
        if max(wins) > self.needed or sum(wins) > self.best_of or draws > most_draws:
            detail = gettext("A best of %(best_of)d cannot end %(score)s.")
            if draws:
                detail = gettext("A best of %(best_of)d cannot end %(score)s with %(draws)d drawn.")
            raise bad_result(
                detail % {"best_of": self.best_of, "score": f"{wins[0]}–{wins[1]}", "draws": draws}
            )


def result_from_places(places: Sequence[int]) -> Result:
    """Return the result for these finishing places, renumbered so that 1, 1, 2 becomes 1, 1, 3."""
    present = [place for place in places if place != ABSENT]
    ranked = tuple(place and 1 + sum(other < place for other in present) for place in places)
    return Result(ranked, How.PLAYED if len(present) > 1 else How.FORFEIT)


def winner_by_judges(scores: Iterable[tuple[str, int, int]]) -> int | None:
    """Return the side that most judges have ahead, or None if neither has a majority.

    Each score is a judge, with the points that they gave red and blue in one round.
    """
    margins: Counter[str] = Counter()
    for judge, red, blue in scores:
        margins[judge] += red - blue
    for side, sign in enumerate((1, -1)):
        if 2 * sum(sign * margin > 0 for margin in margins.values()) > len(margins):
            return side
    return None


def bad_result(message: str) -> Refused:
    return Refused(message, code="bad_result")
