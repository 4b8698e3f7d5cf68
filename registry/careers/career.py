"""Describes a career as plain values, from which the tier and the stats are computed."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from games.trading.enums import Discipline
from registry.enums import FightResult, Method, TitleLevel

KNOCKOUTS = (Method.KO, Method.TKO)
STOPPAGES = (*KNOCKOUTS, Method.SUBMISSION)
GRAPPLING = (Discipline.WRESTLING, Discipline.JUDO, Discipline.BJJ)


class CountedBout(NamedTuple):
    """One contest that counts towards a card, from the fighter's side."""

    result: str
    discipline: str
    pro: bool = True
    method: str = ""
    round: int | None = None
    attested: bool = False
    """The bout is one of a block, so its round is never known."""

    @property
    def is_stoppage(self) -> bool:
        return self.method in STOPPAGES

    @property
    def has_known_ending(self) -> bool:
        """Return whether the bout is known to have been stopped, or known to have gone the distance."""
        return self.is_stoppage or self.method == Method.DECISION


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
    results: list[tuple[date, str]] = field(default_factory=list, compare=False)
    """The first day on which each listed bout can have been, and its result, in no particular order."""

    def add_bout(self, bout: CountedBout, day: date) -> None:
        self.bouts[bout] += 1
        self.results.append((day, bout.result))

    def add_attested(self, bout: CountedBout, count: int, by_stoppage: int | None = None) -> None:
        """Add the bouts of a block that share a result.

        If it says how many were stoppages, those are submissions in the grappling arts and TKOs in the
        others, and the rest went the distance.
        """
        stoppage = Method.SUBMISSION if bout.discipline in GRAPPLING else Method.TKO
        methods: dict[str, int] = {"": count}
        if by_stoppage is not None:
            methods = {stoppage: by_stoppage, Method.DECISION: count - by_stoppage}
        self.bouts += Counter({bout._replace(method=how, attested=True): n for how, n in methods.items()})

    def count(self, test: Callable[[CountedBout], object]) -> int:
        """Return how many of the bouts pass the test."""
        return sum(count for bout, count in self.bouts.items() if test(bout))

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
