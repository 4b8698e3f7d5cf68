"""Turns a stick figure's joints into the shapes of a body and its kit.

A standing figure is about 100 units tall.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from registry.card_art.pictograms.shapes import Ink, Shape, blob, polygon, unit

Clothes = Literal["trunks", "sports_top", "vest", "rash_guard", "gi", "shirt"]
Hands = Literal["gloves", "mitts", "bare"]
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
_SPORTS_TOP: Contour = (
    (0.52, 9.2, 8.6), (0.52, 9.2, 8.6), (0.66, 12.2, 10), (0.88, 11, 10.2), (1.02, 3.5, 5.5),
)  # fmt: skip
_SKIRT: Contour = ((-0.26, 10.5, 10.5), (-0.26, 10.5, 10.5), (0.15, 8, 8), (0.3, 7, 7))
_NECK: Contour = ((-0.3, 4.2, 4.8), (0.5, 3.1, 3.4), (1, 3, 3))
# These outlines have x along the bone and y towards its front.
_HEAD = (7.4 + 3j, 3.6 + 6.2j, -2 + 6.1j, -6.9 + 5.4j, -6.6 + 1.6j, -3.6 - 3.4j, 1.5 - 6.8j, 7.2 - 4j)
_CAP = (8.8 + 4.4j, 4.6 + 6.4j, 4.6 + 6.4j, 4.4 + 2j, 0.6 - 0.6j, -3 - 3.4j, -3 - 3.4j, 1.4 - 8j, 8.6 - 5j)
_HAIR: Mapping[str, Sequence[Sequence[complex]]] = {
    "short": [_CAP],
    "curls": [(11 + 6j, 4.4 + 8j, 4.4 + 2j, 0.6 - 0.6j, -4.6 - 3.4j, -2 - 10j, 6 - 11.4j, 12.6 - 4j)],
    "bun": [(12 - 2.6j, 6 - 2.6j, 4.6 - 10j, 11.6 - 10.4j), _CAP],
    "ponytail": [(7.6 - 5j, 3 - 6j, 1 - 10.4j, -10 - 11j, -10 - 11j, -1 - 16j, 8.4 - 12j), _CAP],
    "headscarf": [
        (
            *(9 + 4.6j, 4 + 6.8j, 4 + 6.8j, 3.4 + 1j, -3 + 0.6j, -7.4 + 5.6j, -7.4 + 5.6j),
            *(-12.4 + 4j, -11 - 7j, -4 - 5.6j, 1.6 - 8.6j, 9 - 5.2j),
        )
    ],
}
_GLOVE = (-4.6 + 3.2j, -2 + 6.2j, 2 + 5.4j, 6.4 + 4j, 6.8 - 3j, 2 - 6.2j, -4.6 - 4.4j)
_CUFF = (-8 + 3j, -4 + 3.4j, -4 - 3.4j, -8 - 3j)
_FIST = (-3.4 + 2j, -0.5 + 4j, 3.8 + 3j, 4 - 3j, -1 - 3.4j, -3.4 - 2j)


@dataclass(frozen=True, slots=True)
class FigureColours:
    near: str
    far: str
    cloth: str
    trim: str
    gloves: str
    near_gi: str
    far_gi: str


HERO = FigureColours(Ink.LIGHT, Ink.SHADE, Ink.CLOTH, Ink.ACCENT, Ink.ACCENT, Ink.LIGHT, Ink.SHADE)
FOE = FigureColours(Ink.FOE, Ink.FOE_SHADE, Ink.DARK, Ink.FOE_SHADE, Ink.FOE_SHADE, Ink.FOE, Ink.FOE_SHADE)


class Girth(NamedTuple):
    """How much wider than the usual figure's each part of a body is."""

    limbs: float = 1
    chest: float = 1
    waist: float = 1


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
    clothes: Clothes
    hands: Hands
    colours: FigureColours
    girth: Girth = Girth()  # noqa: RUF009
    hair: str = ""

    def parts(self) -> dict[str, list[Shape]]:
        """Return the shapes of each body part by name, so that a scene can interleave two figures."""
        colours = self.colours
        return {
            "far_arm": self._arm(self.arms[1], colours.far, colours.far_gi),
            "far_leg": self._leg(self.legs[1], colours.far, colours.far_gi),
            "leg": self._leg(self.legs[0], colours.near, colours.near_gi),
            "body": [*self._body(), *self._hair()],
            "arm": self._arm(self.arms[0], colours.near, colours.near_gi, joined=True),
        }

    def _arm(self, arm: Limb, skin: str, gi: str, *, joined: bool = False) -> list[Shape]:
        shoulder, elbow, hand = arm
        in_gi = self.clothes == "gi"
        ink = gi if in_gi else self.colours.cloth if self.clothes == "rash_guard" else skin
        upper = self._limb(shoulder, elbow, _SLEEVE_TOP if in_gi else _UPPER_ARM)
        fore = self._limb(elbow, hand, _SLEEVE if in_gi else _FOREARM)
        shapes = [Shape(skin, self._limb(elbow, hand, _FOREARM))] if in_gi else []
        if joined:
            # The keyline fades out towards the shoulder, or the arm would look pinned on.
            crease = self._limb(shoulder, elbow, _SLEEVE_CREASE if in_gi else _ARM_CREASE)
            shapes += [Shape(ink, crease + fore), Shape(ink, upper, keyline=False)]
        else:
            shapes.append(Shape(ink, upper + fore))
        if self.clothes == "shirt":
            shapes.append(Shape(self.colours.trim, self._limb(shoulder, elbow, _SHORT_SLEEVE)))
        along, side = unit(hand - elbow), -self.facing
        if self.hands == "gloves":
            cuff = Shape(skin, polygon(_placed(_CUFF, hand, along, side)))
            return [*shapes, cuff, Shape(self.colours.gloves, blob(_placed(_GLOVE, hand, along, side)))]
        fist = blob(_placed(_FIST, hand, along * (1.15 if self.hands == "mitts" else 1), side))
        return [*shapes, Shape(self.colours.gloves if self.hands == "mitts" else skin, fist)]

    def _leg(self, leg: Limb, skin: str, gi: str) -> list[Shape]:
        knee, ankle, toe = leg
        hip = self.hip + unit(knee - self.hip) * 1.5
        lower = self._limb(knee, ankle, _SHIN) + self._limb(ankle, toe, _FOOT)
        if self.clothes in ("gi", "shirt"):
            trousers = self._limb(hip, knee, _TROUSER_TOP) + self._limb(knee, ankle, _TROUSER_END)
            return [Shape(skin, lower), Shape(gi if self.clothes == "gi" else self.colours.cloth, trousers)]
        return [
            Shape(skin, self._limb(hip, knee, _THIGH) + lower),
            Shape(self.colours.cloth, self._limb(hip, knee, _TRUNKS)),
        ]

    def _body(self) -> list[Shape]:
        colours = self.colours
        shoulder, elbow, _ = self.arms[0]
        torso = self._on_spine(_TORSO) + self._limb(shoulder, elbow, _UPPER_ARM)
        head = self._limb(self.neck, self.head, _NECK, self.facing) + self._on_head(_HEAD)
        if self.clothes == "gi":
            return (
                self._dressed(torso + self._on_spine(_SKIRT), head, colours.near_gi) + self._lapel_and_belt()
            )
        shapes = self._dressed(torso, head, colours.cloth if self.clothes == "rash_guard" else colours.near)
        if self.clothes == "shirt":
            shapes.append(Shape(colours.trim, self._on_spine(_TORSO), keyline=False))
        if self.clothes == "sports_top":
            shapes.append(Shape(colours.cloth, self._on_spine(_SPORTS_TOP)))
        seat = self._on_spine(_VEST if self.clothes == "vest" else _SEAT)
        shapes.append(Shape(colours.cloth, seat, keyline=False))
        is_singlet = self.clothes == "vest" and self.hands == "bare"
        if is_singlet or self.clothes == "shirt":
            return shapes
        return [*shapes, Shape(colours.trim, self._band(0.16, 0.27))]

    def _dressed(self, torso: str, head: str, ink: str) -> list[Shape]:
        """Return the torso in this colour, with one keyline around it and the bare head and neck."""
        whole = Shape(self.colours.near, torso + head)
        return [whole] if ink == self.colours.near else [whole, Shape(ink, torso, keyline=False)]

    def _hair(self) -> list[Shape]:
        ink = self.colours.cloth if self.hair == "headscarf" else Ink.HAIR
        return [Shape(ink, self._on_head(outline)) for outline in _HAIR.get(self.hair, ())]

    def _lapel_and_belt(self) -> list[Shape]:
        at = self._spine_point
        knot = at(0.2, 4.5)
        lapel = polygon([at(1.02, -1), at(1, 2), at(0.25, 7), at(0.25, 4)])
        return [
            Shape(self.colours.far_gi, lapel, keyline=False),
            Shape(Ink.DARK, self._band(0.14, 0.24)),
            Shape(
                Ink.DARK,
                polygon([knot, at(-0.22, 9), at(-0.25, 7)]) + polygon([knot, at(-0.2, 2), at(-0.18, 0)]),
            ),
        ]

    def _band(self, low: float, high: float) -> str:
        at = self._spine_point
        return polygon([at(low, 7.3), at(high, 7.2), at(high, -6.8), at(low, -7.1)])

    def _on_head(self, outline: Sequence[complex]) -> str:
        return blob(_placed(outline, self.head, unit(self.head - self.neck), self.facing))

    def _on_spine(self, contour: Contour) -> str:
        front = [self._spine_point(t, width) for t, width, _ in contour]
        back = [self._spine_point(t, -width) for t, _, width in contour]
        return blob([*front, *reversed(back)])

    def _spine_point(self, t: float, forward: float) -> complex:
        spine = self.neck - self.hip
        nearness_to_waist = max(0, 1 - abs(t - 0.28) / 0.45)
        girth = self.girth.chest + (self.girth.waist - self.girth.chest) * nearness_to_waist
        across = forward * girth - self.arch * 4 * t * (1 - t)
        return self.hip + spine * t + unit(spine) * 1j * self.facing * across

    def _limb(self, start: complex, end: complex, contour: Contour, side: int | None = None) -> str:
        across = unit(end - start) * 1j * (side or -self.facing) * self.girth.limbs
        front = [start + (end - start) * t + across * width for t, width, _ in contour]
        back = [start + (end - start) * t - across * width for t, _, width in contour]
        return blob([*front, *reversed(back)])


def _placed(outline: Sequence[complex], origin: complex, along: complex, side: int) -> list[complex]:
    return [origin + along * (point if side > 0 else point.conjugate()) for point in outline]
