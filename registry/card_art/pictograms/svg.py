"""Writes pictograms as SVG files, which a browser fetches once and each card refers to."""

from functools import cache

from registry.card_art.looks import Likeness
from registry.card_art.pictograms.drawings import ASPECT, Drawing, drawing, drawing_names
from registry.card_art.pictograms.shapes import KEYLINE, Ink, Shape

VIEW_HEIGHT = 100
VIEW_BOX = f"0 0 {VIEW_HEIGHT * ASPECT:g} {VIEW_HEIGHT}"
FIGHTER_ID = "fighter"


@cache
def sprite() -> str:
    """Return one file with every named pictogram."""
    return _file("\n".join(_group(name, drawing(name)) for name in drawing_names()))


def likeness_svg(likeness: Likeness) -> str:
    """Return a file with one fighter's drawing, under `FIGHTER_ID`. There are too many for the sprite."""
    return _file(_group(FIGHTER_ID, drawing(likeness)))


def _file(groups: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{groups}\n</defs></svg>\n'


def _group(name: str, art: Drawing) -> str:
    move = f"scale({VIEW_HEIGHT / art.height:.3f})translate({-art.corner.real:.1f} {-art.corner.imag:.1f})"
    return (
        f'<g id="{name}" transform="{move}" stroke="{Ink.DARK}" stroke-width="{2 * KEYLINE:g}" '
        f'stroke-linejoin="round" stroke-linecap="round" paint-order="stroke">'
        f"{''.join(map(_path, art.shapes))}</g>"
    )


def _path(shape: Shape) -> str:
    if not shape.width:
        outline = "" if shape.keyline else ' stroke="none"'
        return f'<path fill="{shape.ink}"{outline} d="{shape.path}"/>'
    strokes: list[tuple[str, float]] = [(Ink.DARK, shape.width + 2 * KEYLINE)] if shape.keyline else []
    return "".join(
        f'<path fill="none" stroke="{ink}" stroke-width="{width:g}" d="{shape.path}"/>'
        for ink, width in [*strokes, (shape.ink, shape.width)]
    )
