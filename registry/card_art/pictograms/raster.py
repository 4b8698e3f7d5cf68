"""Draws a pictogram as a Pillow image."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from registry.card_art.pictograms.drawings import ASPECT, Subject, drawing
from registry.card_art.pictograms.shapes import KEYLINE, Ink, Shape, flatten

# Pillow draws no smooth edges, so draw large and shrink.
_OVERSAMPLE = 3


def pictogram(subject: Subject, size: tuple[int, int], box: tuple[int, int, int], accent: str) -> Image.Image:
    """Return a transparent image with the subject's drawing on it.

    `box` gives the x of the drawing's middle, its top and its height.
    """
    art = drawing(subject)
    middle, top, height = box
    scale = height / art.height
    origin = complex(middle - height * ASPECT / 2, top) - art.corner * scale
    return painted(art.shapes, size, origin, scale, accent)


def painted(
    shapes: Iterable[Shape], size: tuple[int, int], origin: complex, scale: float, accent: str
) -> Image.Image:
    """Return a transparent image of these shapes, with zero at `origin` and `scale` pixels to a unit."""
    origin, scale = origin * _OVERSAMPLE, scale * _OVERSAMPLE
    image = Image.new("RGBA", (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE))
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        lines = [
            [((at := origin + point * scale).real, at.imag) for point in line] for line in flatten(shape.path)
        ]
        colour = accent if shape.ink is Ink.ACCENT else shape.ink
        if shape.keyline:
            for line in lines:
                _stroke(pen, line, Ink.DARK, (shape.width + 2 * KEYLINE) * scale)
        for line in lines:
            if shape.width:
                _stroke(pen, line, colour, shape.width * scale)
            else:
                pen.polygon(line, colour)
    return image.reduce(_OVERSAMPLE)


def _stroke(pen: ImageDraw.ImageDraw, line: list[tuple[float, float]], colour: str, width: float) -> None:
    pen.line(line, colour, round(width))
    for point in line:
        pen.circle(point, max(0, width / 2 - 0.5), colour)
