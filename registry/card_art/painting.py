"""The colours of card images, and the effects painted with them, such as metal, rays and foil.

The colours match `tokens.css` and `card.css`.
"""

import cmath
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import segno
from PIL import Image, ImageChops, ImageColor, ImageDraw

from games.trading.enums import Tier

Box = tuple[int, int, int, int]
Size = tuple[int, int]

INK = "#0b0b10"
PANEL = "#101015"
RAISED = "#23232b"
LINE = "#34343f"
TEXT = "#f5f1e8"
MUTED = "#aeaab2"
RED = "#d91f2d"
BLUE = "#1f66e0"
WON = "#58d68d"
LOST = "#ff7178"
ACCENTS = {
    Tier.PROSPECT: "#a9b6c2",
    Tier.CONTENDER: "#e08f52",
    Tier.ELITE: "#3fd3c4",
    Tier.LEGEND: "#bd8cff",
    Tier.WORLD_CHAMPION: "#f7c548",
}
# Each stop is a place from the top left corner (0) to the bottom right (1), and how much lighter it is there.
_METAL = ((0, 0.55), (0.18, 0), (0.42, -0.38), (0.62, 0), (0.84, 0.45), (1, 0))
_RAYS = 24
_SMOOTH = 3
_MASKS_KEPT = 12


def metal(size: Size, colour: str) -> Image.Image:
    """Return a diagonal gradient of this colour that looks like polished metal, for a card's frame."""
    return _metal(size, colour).copy()


@lru_cache(len(ACCENTS))
def _metal(size: Size, colour: str) -> Image.Image:
    down = Image.linear_gradient("L")
    slope = Image.blend(down, down.rotate(90), 0.4).resize(size, Image.Resampling.BILINEAR)
    tones = [_between(_METAL, level / 255) for level in range(256)]
    bands = (
        slope.point([round(base + (255 - base if tone > 0 else base) * tone) for tone in tones])
        for base in ImageColor.getrgb(colour)
    )
    return Image.merge("RGB", tuple(bands))


def sunburst(size: Size, colour: str, centre: complex) -> Image.Image:
    """Return a background of rays around a glow.

    It darkens towards the edges, with a printer's dots in the shade.
    """
    image = Image.new("RGB", size, colour)
    for paint, mask in _sunburst_layers(size, centre):
        image.paste(paint, mask=mask)
    return image


@lru_cache(_MASKS_KEPT)
def _sunburst_layers(size: Size, centre: complex) -> tuple[tuple[str, Image.Image], ...]:
    """Return the paint and the mask of the rays, the glow, the shade and the dots, which many cards share."""
    rays = Image.new("L", (size[0] * 2, size[1] * 2))
    pen, step = ImageDraw.Draw(rays), cmath.pi / _RAYS
    for ray in range(_RAYS):
        ends = [centre + cmath.rect(sum(size), 0.07 + step * (2 * ray + edge)) for edge in (0, 1)]
        pen.polygon([(point.real * 2, point.imag * 2) for point in (centre, *ends)], 34)
    reach = round(max(size) * 0.78)
    distance = Image.new("L", size, 181)
    spot = Image.radial_gradient("L").resize((reach * 2, reach * 2), Image.Resampling.BILINEAR)
    distance.paste(spot, (round(centre.real) - reach, round(centre.imag) - reach))
    shade = distance.point(lambda level: min(170, max(0, (level - 55) * 1.3)))
    return (
        ("black", rays.reduce(2)),
        ("white", distance.point(lambda level: max(0, 60 - level))),
        ("black", shade),
        ("black", ImageChops.multiply(_dots(size), shade)),
    )


def fade(image: Image.Image, top: int, bottom: int) -> None:
    """Darken the image gradually to the panel's colour between `top` and `bottom`, and fill it below that."""
    eased = Image.linear_gradient("L").point(lambda level: level**2 * (765 - 2 * level) / 255**2)
    image.paste(PANEL, (0, top), eased.resize((image.width, bottom - top), Image.Resampling.BILINEAR))
    image.paste(PANEL, (0, bottom, image.width, image.height))


def foil(image: Image.Image, colour: str) -> None:
    """Paint two streaks of light across the lower corner of a portrait, clear of the face."""
    shine = Image.new("L", (image.width * 2, image.height * 2))
    for start, width, strength in ((400, 110, 44), (530, 24, 64)):
        ends = [(image.width, start - 250), (image.width, start - 250 + width)]
        corners = [*ends, (0, start + 620 + width), (0, start + 620)]
        ImageDraw.Draw(shine).polygon([(x * 2, y * 2) for x, y in corners], strength)
    image.paste(colour, mask=shine.reduce(2))


@lru_cache(_MASKS_KEPT)
def rounded(size: Size, radius: int) -> Image.Image:
    """Return the mask of a rectangle with smooth, rounded corners. It is shared, so do not draw on it."""
    mask = Image.new("L", (size[0] * _SMOOTH, size[1] * _SMOOTH))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _SMOOTH, 255)
    return mask.reduce(_SMOOTH)


def plate(image: Image.Image, box: Box, radius: int, colour: str) -> None:
    """Paint a rounded rectangle on the image."""
    left, top, right, bottom = box
    image.paste(colour, (left, top), rounded((right - left, bottom - top), radius))


def polygon(image: Image.Image, corners: Sequence[tuple[float, float]], colour: str) -> None:
    """Paint a polygon with smooth edges, which Pillow's own polygons do not have."""
    xs, ys = zip(*corners, strict=True)
    left, top = int(min(xs)), int(min(ys))
    mask = Image.new("L", ((int(max(xs)) - left + 2) * _SMOOTH, (int(max(ys)) - top + 2) * _SMOOTH))
    ImageDraw.Draw(mask).polygon([((x - left) * _SMOOTH, (y - top) * _SMOOTH) for x, y in corners], 255)
    image.paste(colour, (left, top), mask.reduce(_SMOOTH))


def qr_code(address: str, side: int) -> Image.Image:
    """Return a QR code for the address.

    Each of its squares is a whole number of pixels, so that it scans in print.
    """
    rows = segno.make_qr(address, error="l").matrix
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows)).point(lambda dark: dark * 255)
    span = max(1, side // (len(rows) + 6)) * len(rows)
    code = Image.new("RGB", (side, side), TEXT)
    code.paste(INK, ((side - span) // 2,) * 2, modules.resize((span, span), Image.Resampling.NEAREST))
    return code


def _dots(size: Size) -> Image.Image:
    tile = Image.new("L", (48, 48))
    for centre in ((12, 12), (36, 36)):
        ImageDraw.Draw(tile).circle(centre, 9, 150)
    tile = tile.reduce(4)
    row, dots = Image.new("L", (size[0], tile.height)), Image.new("L", size)
    for x in range(0, size[0], tile.width):
        row.paste(tile, (x, 0))
    for y in range(0, size[1], tile.height):
        dots.paste(row, (0, y))
    return dots


def _between(stops: Sequence[tuple[float, float]], at: float) -> float:
    (start, low), (end, high) = next(pair for pair in pairwise(stops) if at <= pair[1][0])
    return low + (high - low) * (at - start) / (end - start)
