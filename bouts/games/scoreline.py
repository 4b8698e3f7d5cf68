"""How a bout stands, in a few words and figures that mean the same in any game."""

from collections.abc import Sequence
from typing import NamedTuple


class Gauge(NamedTuple):
    label: str
    value: int
    most: int | None = None
    """The value that fills its bar. Without one it is only a number."""


class SeatLine(NamedTuple):
    plays: str = ""
    """What the seat plays with, such as a fighter."""
    gauges: Sequence[Gauge] = ()


class Scoreline(NamedTuple):
    moment: str
    """How far the bout has got, such as "Round 2 of 3"."""
    seats: Sequence[SeatLine]
