"""Plays series of bouts on several processes, and turns them into figures with intervals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Protocol

from games.simulation import Played, Results, Spread

DEFAULT_BOUTS = 2500
"""This many bouts put a win rate's 95% interval within 2 points either way."""
Z_95 = 1.96
_CHUNK = 200


@dataclass(frozen=True, slots=True)
class Estimate:
    """A percentage, and half the width of its 95% interval."""

    value: float
    margin: float


def share(count: int, total: int, independent: int | None = None) -> Estimate:
    """Return a count as a percentage of a total, with its interval.

    Where the things counted come in clusters, as rounds do in bouts, `independent` is the number of clusters.
    """
    value = count / max(1, total)
    return Estimate(100 * value, 100 * Z_95 * sqrt(value * (1 - value) / max(1, independent or total)))


class Matchup(Protocol):
    """Two sides of any game, ready to play. It is sent to other processes, so it must pickle."""

    def play(self, seed: str, *, swapped: bool = False) -> Played: ...


@dataclass(frozen=True, slots=True)
class Series:
    """A number of bouts to play between the same two sides."""

    matchup: Matchup
    bouts: int
    seed: str
    swap: bool = True
    """Whether the decks change corners after each bout."""
    paired: bool = False
    """Whether each seed is played from both corners, so that luck cancels between near-identical decks."""


@dataclass(slots=True)
class Sample:
    """The first side's score in each independent trial, with a draw as half a win."""

    scores: list[float] = field(default_factory=list)
    results: Results = field(default_factory=Results)

    @property
    def win_rate(self) -> Estimate:
        count = len(self.scores)
        mean = sum(self.scores) / count
        variance = sum((score - mean) ** 2 for score in self.scores) / max(1, count - 1)
        return Estimate(100 * mean, 100 * Z_95 * sqrt(variance / count))


def pooled(samples: Iterable[Sample]) -> Sample:
    """Return one sample that holds the trials of all these samples."""
    whole = Sample()
    for sample in samples:
        whole.scores += sample.scores
        whole.results.merge(sample.results)
    return whole


def record_of(entrant: str, round_robin: Iterable[tuple[Sequence[str], Sample]]) -> Sample:
    """Return one entrant's scores in a round robin, given the sample of each pair that met."""
    return pooled(
        sample if entrant == pair[0] else Sample([1 - score for score in sample.scores], sample.results)
        for pair, sample in round_robin
        if entrant in pair
    )


def each(bouts: int, parts: int) -> int:
    """Return the even number of bouts that each part must play to make up at least this total."""
    return -(-bouts // (2 * parts)) * 2


@dataclass(frozen=True, slots=True)
class Bench:
    """Runs series of bouts through `spread`, and tells `progress` the size of each finished batch."""

    spread: Spread = map
    progress: Callable[[int], object] | None = None

    def run(self, series: Sequence[Series]) -> list[Sample]:
        """Return a sample for each series, the same however many processes share the work."""
        jobs = [
            (index, one, range(start, min(start + _CHUNK, one.bouts)))
            for index, one in enumerate(series)
            for start in range(0, one.bouts, _CHUNK)
        ]
        parts: list[list[Sample]] = [[] for _ in series]
        for index, sample in self.spread(_play, jobs):
            parts[index].append(sample)
            if self.progress:
                self.progress(sample.results.bouts)
        return [pooled(samples) for samples in parts]


@dataclass(frozen=True, slots=True)
class Target:
    """A balance target: the range that a figure should be in, and what was measured, in percent."""

    name: str
    low: float
    high: float
    measured: Estimate
    note: str = ""
    deck: str | None = None
    """The deck that a search found, as a deck list."""

    @property
    def met(self) -> bool:
        return self.low <= self.measured.value <= self.high


@dataclass(frozen=True, slots=True)
class Part:
    """Some targets that are measured together, and the number of bouts that measuring them takes."""

    bouts: int
    measure: Callable[[Bench], list[Target]]


Topics = Mapping[str, Callable[[int, str], list[Part]]]
"""A game's groups of balance targets, by name.

Each is a function of the fewest bouts that a win rate may rest on, and a seed.
"""


def _play(job: tuple[int, Series, range]) -> tuple[int, Sample]:
    index, series, numbers = job
    sample = Sample()
    for number in numbers:
        seat = number % 2 if series.swap else 0
        seed = f"{series.seed}/{number // 2 if series.paired else number}"
        played = series.matchup.play(seed, swapped=bool(seat))
        sample.results.count(number, played)
        score = 0.5 if played.winner is None else float(played.winner == seat)
        if series.paired and seat:
            sample.scores[-1] = (sample.scores[-1] + score) / 2
        else:
            sample.scores.append(score)
    return index, sample
