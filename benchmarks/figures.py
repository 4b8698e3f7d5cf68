"""The figures that benchmarks report, and whether each meets its target."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil


class CannotMeasure(Exception):
    """Something that a benchmark needs is missing, or the work that it timed went wrong."""


@dataclass(frozen=True)
class Figure:
    """One measurement, with the least or the most that it may be if it has a target."""

    name: str
    value: float
    unit: str = ""
    least: float | None = None
    most: float | None = None
    note: str = ""

    @property
    def is_missed(self) -> bool:
        too_low = self.least is not None and self.value < self.least
        return too_low or (self.most is not None and self.value > self.most)

    def __str__(self) -> str:
        target = verdict = ""
        if self.least is not None or self.most is not None:
            target = f"at least {_shown(self.least)}" if self.most is None else f"at most {_shown(self.most)}"
            verdict = "MISSED" if self.is_missed else "met"
        measured = f"{self.name:<48}{_shown(self.value):>8} {self.unit:<6}"
        return f"{measured}{target:<17}{verdict:<7}{self.note}".rstrip()


def percentile(values: Iterable[float], percent: int) -> float:
    """Return the least of the values that at least this share of them do not exceed."""
    ordered = sorted(values)
    if not ordered:
        raise CannotMeasure("Nothing happened that could be timed.")
    return ordered[ceil(len(ordered) * percent / 100) - 1]


def _shown(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
