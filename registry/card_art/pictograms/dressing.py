"""Gives a figure the build, hair and kit of a fighter's look."""

from dataclasses import replace
from typing import cast

from registry.card_art.looks import Build, KitColour, Look
from registry.card_art.pictograms.figure import Clothes, Figure, Girth
from registry.card_art.pictograms.shapes import Ink

_GIRTHS = {
    Build.LEAN: Girth(limbs=0.84, chest=0.84, waist=0.86),
    Build.ATHLETIC: Girth(),
    Build.POWERFUL: Girth(limbs=1.2, chest=1.18, waist=1.1),
    Build.HEAVY: Girth(limbs=1.3, chest=1.25, waist=1.85),
}
KIT_INKS = {
    KitColour.RED: ("#e5303c", "#a81f2a"),
    KitColour.BLUE: ("#2f76f0", "#1f50a8"),
    KitColour.GREEN: ("#2fb45c", "#1e7c3e"),
    KitColour.GOLD: ("#ffcb3d", "#c29424"),
    KitColour.ORANGE: ("#ff7d26", "#bd5614"),
    KitColour.PINK: ("#ff6fb1", "#bf4a82"),
    KitColour.BLACK: ("#34343f", "#22222b"),
    KitColour.WHITE: ("#ffffff", "#c6cad6"),
}
"""Each kit colour in the light, and in the shade."""


def dressed(figure: Figure, look: Look) -> Figure:
    light, shade = KIT_INKS[KitColour(look.kit_colour)]
    waistband = Ink.CLOTH if look.kit_colour in (KitColour.WHITE, KitColour.GOLD) else Ink.ACCENT
    colours = replace(figure.colours, cloth=light, trim=waistband, gloves=light, near_gi=light, far_gi=shade)
    girth = _GIRTHS[Build(look.build)]
    return replace(figure, clothes=cast(Clothes, look.kit), colours=colours, girth=girth, hair=look.hair)
