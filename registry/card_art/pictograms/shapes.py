"""The flat shapes and colours that pictograms are made of.

A point is a complex number, x + yj, with y running down the page.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise
from math import comb
from operator import mul

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

KEYLINE = 0.9
"""The width of the dark outline around a shape."""
_CURVE_STEPS = 18

Coordinates = tuple[float, float]


class Ink(StrEnum):
    LIGHT = "#f8f1e1"
    SHADE = "#c9b9a2"
    DARK = "#0b0b10"
    CLOTH = "#24242e"
    FOE = "#474655"
    FOE_SHADE = "#2c2b36"
    RED = "#e5303c"
    BLUE = "#2f76f0"
    HAIR = "#3b2a24"
    FLASH = "#ffd964"
    ACCENT = "currentColor"
    """This stands for the colour of the card's tier."""


@dataclass(frozen=True, slots=True)
class Shape:
    ink: str
    """An `Ink`, or another colour as "#rrggbb"."""
    path: str
    """The shape as SVG path data. It is filled, unless `width` makes it a line."""
    width: float = 0
    keyline: bool = True


def points(text: str) -> list[complex]:
    """Return the points in a text such as "1,2 3,4"."""
    return [complex(*map(float, pair.split(","))) for pair in text.split()]


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def polygon(corners: Sequence[complex]) -> str:
    return "M" + " ".join(map(_svg_point, _clockwise(corners))) + "Z"


def blob(controls: Sequence[complex]) -> str:
    """Return the path of a smooth closed curve inside these control points.

    A point given twice is a corner.
    """
    ring = _clockwise(controls)
    curves = (f"{_svg_point(a)} {_svg_point((a + b) / 2)}" for a, b in pairwise([*ring, ring[0]]))
    return f"M{_svg_point((ring[-1] + ring[0]) / 2)}Q{' '.join(curves)}Z"


def disc(centre: complex, radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 1"
    return f"M{_svg_point(centre - radius)}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0Z"


def burst(centre: complex, radius: float) -> str:
    """Return the path of the star-shaped flash where a blow lands."""
    reaches = (1, 0.42, 0.72, 0.4, 1.1, 0.45, 0.66, 0.38, 0.95, 0.42, 0.7, 0.4, 1.05, 0.44, 0.68, 0.4)
    turn = cmath.tau / len(reaches)
    return polygon([centre + cmath.rect(radius * reach, turn * i + 0.3) for i, reach in enumerate(reaches)])


def trail(controls: Sequence[complex], width: float) -> str:
    """Return the path of a limb's streak through the air: a Bézier curve that swells from nothing."""
    steps = 12
    spine = _bezier(controls, steps)
    sides = [unit(b - a) * 1j * width / 2 * (i / steps) ** 0.9 for i, (a, b) in enumerate(pairwise(spine))]
    left = [point + side for point, side in zip(spine, sides, strict=False)]
    right = [point - side for point, side in zip(spine, sides, strict=False)]
    return blob([*left, spine[-1], *reversed(right)])


def flatten(path: str) -> list[list[complex]]:
    """Return each part of an SVG path as points joined by short straight lines."""
    pen = _Flattener()
    parse_path(path, pen)
    return pen.lines


class _Flattener(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[complex]] = []

    def _moveTo(self, point: Coordinates) -> None:  # noqa: N802
        self.lines.append([complex(*point)])

    def _lineTo(self, point: Coordinates) -> None:  # noqa: N802
        self.lines[-1].append(complex(*point))

    def _curveToOne(self, *controls: Coordinates) -> None:  # noqa: N802
        curve = [self.lines[-1][-1], *(complex(*point) for point in controls)]
        self.lines[-1].extend(_bezier(curve, _CURVE_STEPS if len(curve) > 3 else _CURVE_STEPS // 2)[1:])

    _qCurveToOne = _curveToOne  # noqa: N815


def _bezier(controls: Sequence[complex], steps: int) -> list[complex]:
    """Return points along a Bézier curve, from its start to its end."""
    return [sum(map(mul, weights, controls)) for weights in _bernstein(len(controls) - 1, steps)]


@cache
def _bernstein(degree: int, steps: int) -> list[list[float]]:
    times = (step / steps for step in range(steps + 1))
    return [[comb(degree, i) * t**i * (1 - t) ** (degree - i) for i in range(degree + 1)] for t in times]


def _clockwise(ring: Sequence[complex]) -> Sequence[complex]:
    # Parts of one path that wound opposite ways would leave a hole where they overlap.
    area = sum((a.conjugate() * b).imag for a, b in pairwise([*ring, ring[0]]))
    return ring if area > 0 else ring[::-1]


def _svg_point(point: complex) -> str:
    return f"{round(point.real, 1):g} {round(point.imag, 1):g}"
