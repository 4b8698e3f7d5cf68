"""Describes a career as plain values, from which the tier and the stats are computed."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from games.trading.enums import Discipline
from registry.enums import FightResult, TitleLevel


class CountedBout(NamedTuple):
    """One contest that counts towards a card, from the fighter's side."""

    result: str
    discipline: str
    pro: bool = True
    method: str = ""
    round: int | None = None


class CountedTitle(NamedTuple):
    """One verified title that counts towards a card."""

    level: TitleLevel
    discipline: Discipline
    title_id: int = 0


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0
    no_contests: int = 0

    @property
    def bouts(self) -> int:
        return sum(self)


@dataclass(slots=True)
class Career:
    """The bouts and titles that count towards a card.

    Exhibitions, walkovers, cancelled bouts and future bouts do not belong here.
    """

    bouts: Counter[CountedBout] = field(default_factory=Counter)
    titles: list[CountedTitle] = field(default_factory=list)

    def tally(self, *, pro_only: bool = False) -> Tally:
        results: Counter[str] = Counter()
        for bout, count in self.bouts.items():
            if bout.pro or not pro_only:
                results[bout.result] += count
        return Tally(
            results[FightResult.WIN],
            results[FightResult.LOSS],
            results[FightResult.DRAW],
            results[FightResult.NO_CONTEST],
        )

    def best_title(self) -> CountedTitle | None:
        """Return the title of the highest level or, among equals, the one that was entered first."""
        levels = list(TitleLevel)
        return max(self.titles, key=lambda title: (levels.index(title.level), -title.title_id), default=None)
