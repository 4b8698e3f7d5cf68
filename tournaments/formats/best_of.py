"""From bouts won to a match's result."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from common.errors import Refused
from tournaments.formats.match import ABSENT, How, Result

DRAWS_TO_SETTLE = 3


@dataclass(frozen=True)
class Series:
    """A match between two."""

    best_of: int
    knockout: bool
    higher_seed: int = 0
    """Its side."""

    @property
    def needed(self) -> int:
        return self.best_of // 2 + 1

    def is_over(self, wins: Sequence[int], draws: int) -> bool:
        if self.knockout:
            return max(wins) >= self.needed or draws >= DRAWS_TO_SETTLE
        left = self.best_of - sum(wins) - draws
        return left <= 0 or abs(wins[0] - wins[1]) > left

    def result(self, wins: Sequence[int], draws: int = 0) -> Result:
        """The result of a score, which time may have cut short."""
        self._check(wins, draws)
        places = (1 + (wins[0] < wins[1]), 1 + (wins[1] < wins[0]))
        if self.knockout and wins[0] == wins[1]:
            if draws < DRAWS_TO_SETTLE:
                raise bad_result(
                    "An elimination match needs a winner, so fight again. "
                    f"After {DRAWS_TO_SETTLE} drawn bouts the higher seed goes through."
                )
            places = (2, 1) if self.higher_seed else (1, 2)
        return Result(places, How.PLAYED, tuple(wins), draws)

    def _check(self, wins: Sequence[int], draws: int) -> None:
        if len(wins) != 2:
            raise bad_result("Give the bouts won by each of the two sides.")
        # At a table, players may fight a drawn bout again, so a few draws are allowed beyond the series.
        most_draws = DRAWS_TO_SETTLE if self.knockout else max(DRAWS_TO_SETTLE, self.best_of - sum(wins))
        if max(wins) > self.needed or sum(wins) > self.best_of or draws > most_draws:
            drawn = f" with {draws} drawn" if draws else ""
            raise bad_result(f"A best of {self.best_of} cannot end {wins[0]}–{wins[1]}{drawn}.")


def result_from_places(places: Sequence[int]) -> Result:
    """A table's result, renumbered so that two level firsts are followed by a third."""
    present = [place for place in places if place != ABSENT]
    ranked = tuple(place and 1 + sum(other < place for other in present) for place in places)
    return Result(ranked, How.PLAYED if len(present) > 1 else How.FORFEIT)


def winner_by_judges(scores: Iterable[tuple[str, int, int]]) -> int | None:
    """The side that most judges give it to, from each round's judge, red score and blue score."""
    margins: Counter[str] = Counter()
    for judge, red, blue in scores:
        margins[judge] += red - blue
    for side, sign in enumerate((1, -1)):
        if 2 * sum(sign * margin > 0 for margin in margins.values()) > len(margins):
            return side
    return None


def bad_result(message: str) -> Refused:
    return Refused(message, code="bad_result")
