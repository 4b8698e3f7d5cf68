"""Turns a stick figure's joints into the shapes of a body and its kit.

A standing figure is about 100 units tall.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from registry.card_art.pictograms.shapes import Ink, Shape, blob, polygon, unit

Kit = Literal["gloves", "mitts", "bare", "singlet", "gi", "shirt"]
Limb = Sequence[complex]
# Each point of a contour says how far along a bone it is, and how far the outline is from its front and back.
Contour = Sequence[tuple[float, float, float]]

_UPPER_ARM: Contour = ((-0.27, 2.4, 2.4), (0.05, 5, 5), (0.38, 3.7, 4), (0.62, 4.5, 3.9), (1.14, 2.2, 2.2))
_ARM_CREASE: Contour = ((0.12, 1, 1), (0.38, 3.5, 3.8), (0.62, 4.5, 3.9), (1.14, 2.2, 2.2))
_SLEEVE_CREASE: Contour = ((0.12, 1, 1), (0.35, 4.6, 4.6), (0.95, 4.8, 4.8), (1.2, 2.6, 2.6))
_FOREARM: Contour = ((-0.14, 2, 2), (0.22, 3.9, 3.5), (0.65, 2.3, 2.3), (1, 1.9, 1.9))
_SLEEVE_TOP: Contour = ((-0.27, 2.4, 2.4), (0.05, 5, 5), (0.95, 4.8, 4.8), (1.2, 2.6, 2.6))
_SLEEVE: Contour = ((-0.2, 3, 3), (0.05, 4.5, 4.5), (0.62, 4, 4.4), (0.62, 4, 4.4))
_SHORT_SLEEVE: Contour = ((-0.29, 2.6, 2.6), (0.02, 5.2, 5.2), (0.55, 4.7, 4.7), (0.55, 4.7, 4.7))
_THIGH: Contour = ((-0.2, 4, 4), (0.1, 7, 7), (0.55, 6.6, 5.4), (0.95, 3.9, 3.5), (1.13, 2.2, 2.2))
_SHIN: Contour = ((-0.12, 2.6, 2.6), (0.3, 3.7, 5.6), (0.68, 2.4, 2.7), (1.08, 2.1, 2.1))
_FOOT: Contour = ((-0.25, 1, 3.2), (0.15, 2.9, 3.2), (0.6, 1.7, 2), (1.08, 1.2, 1.7))
_TRUNKS: Contour = ((-0.24, 4.5, 4.5), (0.05, 7.4, 7.6), (0.56, 7.2, 6.8), (0.56, 7.2, 6.8))
_TROUSER_TOP: Contour = ((-0.2, 4.5, 4.5), (0.1, 7.4, 7.4), (0.9, 5.6, 5.4), (1.18, 3.4, 3.4))
_TROUSER_END: Contour = ((-0.16, 3.6, 3.6), (0.2, 5.2, 5.6), (0.8, 4.4, 4.8), (0.8, 4.4, 4.8))
_TORSO: Contour = (
    (-0.15, 5, 5), (0.05, 7.6, 7.8), (0.3, 6.8, 6.2), (0.62, 10.4, 10), (0.9, 10.8, 10.4), (1.08, 3, 5),
)  # fmt: skip
_SEAT: Contour = ((-0.2, 5, 5), (0.02, 8, 8.4), (0.25, 7.5, 7.2), (0.25, 7.5, 7.2))
_VEST: Contour = ((-0.2, 5, 5), (0.05, 7.8, 8), (0.3, 6.8, 6.2), (0.62, 10, 8), (0.7, 5, 3), (1.02, 2, 2.5))
_SKIRT: Contour = ((-0.26, 10.5, 10.5), (-0.26, 10.5, 10.5), (0.15, 8, 8), (0.3, 7, 7))
_NECK: Contour = ((-0.3, 4.2, 4.8), (0.5, 3.1, 3.4), (1, 3, 3))
# These outlines have x along the bone and y towards its front.
_HEAD = (7.4 + 3j, 3.6 + 6.2j, -2 + 6.1j, -6.9 + 5.4j, -6.6 + 1.6j, -3.6 - 3.4j, 1.5 - 6.8j, 7.2 - 4j)
_GLOVE = (-4.6 + 3.2j, -2 + 6.2j, 2 + 5.4j, 6.4 + 4j, 6.8 - 3j, 2 - 6.2j, -4.6 - 4.4j)
_CUFF = (-8 + 3j, -4 + 3.4j, -4 - 3.4j, -8 - 3j)
_FIST = (-3.4 + 2j, -0.5 + 4j, 3.8 + 3j, 4 - 3j, -1 - 3.4j, -3.4 - 2j)


@dataclass(frozen=True, slots=True)
class FigureColours:
    near: Ink
    far: Ink
    cloth: Ink
    trim: Ink


HERO = FigureColours(Ink.LIGHT, Ink.SHADE, Ink.CLOTH, Ink.ACCENT)
FOE = FigureColours(Ink.FOE, Ink.FOE_SHADE, Ink.DARK, Ink.FOE_SHADE)


@dataclass(frozen=True, slots=True)
class Figure:
    """A person in a pose, given by their joints.

    An arm lists shoulder, elbow and hand, and a leg knee, ankle and toe. The nearer limb comes first.
    """

    head: complex
    neck: complex
    hip: complex
    arms: Sequence[Limb]
    legs: Sequence[Limb]
    facing: int
    """This is 1 if the figure, stood upright, would face right, and -1 if it would face left."""
    arch: float
    """This says how far the back is rounded or, if negative, hollowed."""
    kit: Kit
    colours: FigureColours

    def parts(self) -> dict[str, list[Shape]]:
        """Return the shapes of each body part by name, so that a scene can interleave two figures."""
        return {
            "far_arm": self._arm(self.arms[1], self.colours.far),
            "far_leg": self._leg(self.legs[1], self.colours.far),
            "leg": self._leg(self.legs[0], self.colours.near),
            "body": self._body(),
            "arm": self._arm(self.arms[0], self.colours.near, joined=True),
        }

    def _arm(self, arm: Limb, ink: Ink, *, joined: bool = False) -> list[Shape]:
        shoulder, elbow, hand = arm
        side = -self.facing
        upper, fore = (
            _limb_outline(shoulder, elbow, _UPPER_ARM, side),
            _limb_outline(elbow, hand, _FOREARM, side),
        )
        if self.kit == "gi":
            upper = _limb_outline(shoulder, elbow, _SLEEVE_TOP, side)
            fore += _limb_outline(elbow, hand, _SLEEVE, side)
        if joined:
            # The keyline fades out towards the shoulder, or the arm would look pinned on.
            crease = _limb_outline(shoulder, elbow, _SLEEVE_CREASE if self.kit == "gi" else _ARM_CREASE, side)
            shapes = [Shape(ink, crease + fore), Shape(ink, upper, keyline=False)]
        else:
            shapes = [Shape(ink, upper + fore)]
        if self.kit == "shirt":
            shapes.append(Shape(self.colours.trim, _limb_outline(shoulder, elbow, _SHORT_SLEEVE, side)))
        along = unit(hand - elbow)
        if self.kit == "gloves":
            cuff = Shape(ink, polygon(_placed(_CUFF, hand, along, side)))
            return [*shapes, cuff, Shape(self.colours.trim, blob(_placed(_GLOVE, hand, along, side)))]
        fist = blob(_placed(_FIST, hand, along * (1.15 if self.kit == "mitts" else 1), side))
        return [*shapes, Shape(self.colours.trim if self.kit == "mitts" else ink, fist)]

    def _leg(self, leg: Limb, ink: Ink) -> list[Shape]:
        knee, ankle, toe = leg
        side = -self.facing
        hip = self.hip + unit(knee - self.hip) * 1.5
        lower = _limb_outline(knee, ankle, _SHIN, side) + _limb_outline(ankle, toe, _FOOT, side)
        if self.kit in ("gi", "shirt"):
            trousers = _limb_outline(hip, knee, _TROUSER_TOP, side) + _limb_outline(
                knee, ankle, _TROUSER_END, side
            )
            return [Shape(ink, lower), Shape(ink if self.kit == "gi" else self.colours.cloth, trousers)]
        return [
            Shape(ink, _limb_outline(hip, knee, _THIGH, side) + lower),
            Shape(self.colours.cloth, _limb_outline(hip, knee, _TRUNKS, side)),
        ]

    def _body(self) -> list[Shape]:
        colours, side = self.colours, self.facing
        shoulder, elbow, _ = self.arms[0]
        skin = (
            self._on_spine(_TORSO)
            + _limb_outline(self.neck, self.head, _NECK, side)
            + _limb_outline(shoulder, elbow, _UPPER_ARM, -side)
        )
        head = blob(_placed(_HEAD, self.head, unit(self.head - self.neck), side))
        if self.kit == "gi":
            return [Shape(colours.near, skin + head + self._on_spine(_SKIRT)), *self._lapel_and_belt()]
        shapes = [Shape(colours.near, skin + head)]
        if self.kit == "shirt":
            shapes.append(Shape(colours.trim, self._on_spine(_TORSO), keyline=False))
        shapes.append(
            Shape(colours.cloth, self._on_spine(_VEST if self.kit == "singlet" else _SEAT), keyline=False)
        )
        if self.kit in ("singlet", "shirt"):
            return shapes
        return [*shapes, Shape(colours.trim, self._band(0.16, 0.27))]

    def _lapel_and_belt(self) -> list[Shape]:
        at = self._spine_point
        knot = at(0.2, 4.5)
        return [
            Shape(
                self.colours.far, polygon([at(1.02, -1), at(1, 2), at(0.25, 7), at(0.25, 4)]), keyline=False
            ),
            Shape(Ink.DARK, self._band(0.14, 0.24)),
            Shape(
                Ink.DARK,
                polygon([knot, at(-0.22, 9), at(-0.25, 7)]) + polygon([knot, at(-0.2, 2), at(-0.18, 0)]),
            ),
        ]

    def _band(self, low: float, high: float) -> str:
        at = self._spine_point
        return polygon([at(low, 7.3), at(high, 7.2), at(high, -6.8), at(low, -7.1)])

    def _on_spine(self, contour: Contour) -> str:
        front = [self._spine_point(t, width) for t, width, _ in contour]
        back = [self._spine_point(t, -width) for t, _, width in contour]
        return blob([*front, *reversed(back)])

    def _spine_point(self, t: float, forward: float) -> complex:
        spine = self.neck - self.hip
        return self.hip + spine * t + unit(spine) * 1j * self.facing * (forward - self.arch * 4 * t * (1 - t))


def _limb_outline(start: complex, end: complex, contour: Contour, side: int) -> str:
    across = unit(end - start) * 1j * side
    front = [start + (end - start) * t + across * width for t, width, _ in contour]
    back = [start + (end - start) * t - across * width for t, _, width in contour]
    return blob([*front, *reversed(back)])


def _placed(outline: Sequence[complex], origin: complex, along: complex, side: int) -> list[complex]:
    return [origin + along * (point if side > 0 else point.conjugate()) for point in outline]
