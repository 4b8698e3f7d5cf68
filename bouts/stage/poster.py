"""Draws a bout's poster: the 1200 × 630 image of its result, which a shared link to it shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageOps

from bouts.stage.poses import pose_tables
from bouts.stage.puppets import as_fighter
from registry.card_art import painting
from registry.card_art.link_preview import backdrop, sign
from registry.card_art.looks import Likeness
from registry.card_art.painting import BLUE, LINE, MUTED, RED, TEXT
from registry.card_art.pictograms.drawings import STACK, figure_from
from registry.card_art.pictograms.figure import HERO
from registry.card_art.pictograms.raster import painted
from registry.card_art.rendering import encoded
from registry.card_art.text_layout import DISPLAY, LABEL, capitals, drawable, fitted

_CORNERS = (RED, BLUE)
# The rays are darker than the corners, so that the winner's kit stands out.
_RAYS = {0: "#8f141d", 1: "#143f8f", None: "#4a4a58"}
_GOLD = "#f7c548"
_LEFT, _COLUMN = 60, 580
_MIDDLE_OF_THE_RING, _FLOOR = 925, 590
_FIGURE = (480, 600)
_JUDGE_WIDTH, _JUDGE_GAP = 180, 14


@dataclass(frozen=True)
class Result:
    """All that the image shows. It names players and never fighters, lest it be taken for a real fight's."""

    game: str
    ending: str
    players: Sequence[str]
    likenesses: Sequence[Likeness]
    winner: int | None
    cards: Sequence[tuple[str, int, int]]
    """Each judge's name, and their totals for red and blue."""


def poster_jpeg(result: Result) -> bytes:
    winner = result.winner
    image = backdrop(_RAYS[winner])
    if winner is None:
        for seat, middle in enumerate((-110, 110)):
            _stand(image, result, seat, "fist-raised", middle, scale=4.4)
    else:
        side = 1 if winner else -1
        _stand(image, result, 1 - winner, "bowed", -side * 165, scale=4.8)
        _stand(image, result, winner, "victory", side * 90, scale=5.2)
    _write(image, result)
    sign(image, result.game.upper(), MUTED)
    return encoded(image, "JPEG")


def _stand(image: Image.Image, result: Result, seat: int, pose: str, middle: int, scale: float) -> None:
    """Paint a seat's figure, facing the other corner, with its hip this far from the middle of the ring."""
    figure = as_fighter(figure_from(pose_tables()[pose], 1, HERO), result.likenesses[seat])
    parts = figure.parts()
    shapes = [shape for part in STACK.split() for shape in parts.get(part, ())]
    width, height = _FIGURE
    origin = complex(width / 2 - figure.hip.real * scale, height - 105 * scale)
    drawn = painted(shapes, _FIGURE, origin, scale, TEXT)
    drawn = ImageOps.mirror(drawn) if seat else drawn
    x = _MIDDLE_OF_THE_RING + middle
    shadow = Image.new("L", (round(64 * scale) * 3, round(7 * scale) * 3))
    ImageDraw.Draw(shadow).ellipse((0, 0, *shadow.size), 110)
    image.paste("black", (x - shadow.width // 6, _FLOOR - shadow.height // 6), shadow.reduce(3))
    image.paste(drawn, (x - width // 2, _FLOOR + round(5 * scale) - height), drawn)


def _write(image: Image.Image, result: Result) -> None:
    corners = (_("Red corner"), _("Blue corner"))
    names = [drawable(name) or corner for name, corner in zip(result.players, corners, strict=True)]
    if result.winner is None:
        headline, rest = _("A draw"), _("%(red)s v %(blue)s") % {"red": names[0], "blue": names[1]}
    else:
        headline, rest = names[result.winner], _("beats %(loser)s") % {"loser": names[1 - result.winner]}
    pen, top = ImageDraw.Draw(image), 225 if result.cards else 285
    fitted(capitals(headline), DISPLAY, 124, _COLUMN, 48).draw(pen, _LEFT, top, TEXT)
    fitted(capitals(drawable(rest)) or "–", LABEL, 48, _COLUMN, 28).draw(pen, _LEFT, top + 62, TEXT)
    fitted(result.ending.upper(), DISPLAY, 60, _COLUMN, 36).draw(pen, _LEFT, top + 150, _GOLD)
    for place, (judge, red, blue) in enumerate(result.cards):
        left = _LEFT + place * (_JUDGE_WIDTH + _JUDGE_GAP)
        colour = LINE if red == blue else _CORNERS[blue > red]
        painting.plate(image, (left, 410, left + _JUDGE_WIDTH, 510), 8, colour)
        middle = left + _JUDGE_WIDTH / 2
        fitted(judge.upper(), LABEL, 22, _JUDGE_WIDTH - 16, 14).draw(pen, middle, 440, "white", "m")
        fitted(f"{red}–{blue}", DISPLAY, 50, _JUDGE_WIDTH - 16, 30).draw(pen, middle, 496, "white", "m")
