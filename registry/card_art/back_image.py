"""Draws the back of a card, at the size of its front."""

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from registry.card_art import painting
from registry.card_art.card_back import BackLine, CardBack, Figure, WinsBy
from registry.card_art.card_image import (
    HEIGHT,
    LEFT,
    RIGHT,
    SIGNATURE_HEIGHT,
    SIZE,
    WIDTH,
    framed,
    signature_strip,
)
from registry.card_art.inputs import ImageInputs
from registry.card_art.painting import BLUE, INK, LINE, LOST, MUTED, PANEL, RAISED, RED, TEXT, WON
from registry.card_art.pictograms.raster import pictogram
from registry.card_art.text_layout import (
    DISPLAY,
    LABEL,
    PROSE,
    Line,
    capitals,
    drawable,
    fitted,
    line,
    spaced,
)

_BAND = 176
_ROW = 66
_ROW_ROOM = 84
_RESULT_COLOURS = {"win": (WON, INK), "loss": (LOST, INK)}


def draw_back(front: ImageInputs, back: CardBack) -> Image.Image:
    """Return the back of a person's card. It takes the name, the tier and the drawing from the front."""
    accent = painting.ACCENTS[front.face.card.tier]
    image = Image.new("RGB", (WIDTH, HEIGHT), PANEL)
    _heading(image, front, back.home, accent)
    top = _figures(image, back.figures, accent, _BAND + 24)
    if back.wins_by:
        top = _wins_by(image, back.wins_by, accent, top)
    for title in back.titles:
        top = _title(image, title, accent, top)
    if back.signature:
        signature_strip(image, back.signature, back.signature_why, accent, top)
        top += SIGNATURE_HEIGHT + 20
    if back.lines:
        top = _lines(image, back.heading, back.lines, accent, top)
    if HEIGHT - top >= 220:
        _fill_with_drawing(image, front, accent, top + 10)
    return framed(image, front.face)


def draw_common_back() -> Image.Image:
    """Return the back that the catalogue's cards share, so that none can be told from behind."""
    middle = SIZE[1] // 2
    image = painting.sunburst(SIZE, RED, complex(SIZE[0] / 2, middle))
    image.paste(painting.sunburst((SIZE[0], middle), BLUE, complex(SIZE[0] / 2, 0)), (0, middle))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, middle - 132, SIZE[0], middle + 132), TEXT)
    pen.rectangle((0, middle - 124, SIZE[0], middle + 124), INK)
    line("RINGSIDE", DISPLAY, 150).draw(pen, SIZE[0] / 2, middle + 42, TEXT, "m")
    line(_("Cards earned in the ring").upper(), LABEL, 36).draw(pen, SIZE[0] / 2, middle + 94, MUTED, "m")
    card = Image.new("RGB", SIZE, INK)
    inside = image.crop((26, 26, SIZE[0] - 26, SIZE[1] - 26))
    card.paste(inside, (26, 26), painting.rounded(inside.size, 18))
    card.putalpha(painting.rounded(SIZE, 34))
    return card


def _text(text: str, family: str, size: int, width: float) -> Line:
    """Return what somebody typed as a line that fits, less any part of it that no font here can draw."""
    shown = drawable(text) or drawable(" · ".join(filter(drawable, text.split(" · "))))
    return fitted(shown, family, size, width, size * 3 // 4)


def _heading(image: Image.Image, front: ImageInputs, home: str, accent: str) -> None:
    image.paste(painting.sunburst((WIDTH, _BAND), front.face.field, complex(WIDTH * 0.85, _BAND)))
    pen, width = ImageDraw.Draw(image), RIGHT - LEFT
    pen.rectangle((0, _BAND, WIDTH, _BAND + 4), accent)
    fitted(front.face.type_line.upper(), LABEL, 25, width, 18).draw(pen, LEFT, 40, TEXT)
    name = fitted(capitals(front.name), DISPLAY, 64 if home else 80, width, 28)
    name.draw(pen, LEFT, 118 if home else 142, TEXT)
    _text(capitals(home), LABEL, 26, width).draw(pen, LEFT, 156, TEXT)


def _figures(image: Image.Image, figures: tuple[Figure, ...], accent: str, top: int) -> int:
    """Draw the figures side by side, each as wide as it needs. Return where the next part may start."""
    pen = ImageDraw.Draw(image)
    cells = [(line(each.value.upper(), DISPLAY, 56), line(each.label.upper(), LABEL, 23)) for each in figures]
    needed = [max(value.width, label.width) for value, label in cells]
    spare, x = (RIGHT - LEFT - sum(needed)) / len(cells), float(LEFT)
    for index, ((value, label), width) in enumerate(zip(cells, needed, strict=True)):
        if index:
            pen.line((x, top + 4, x, top + 86), LINE, 2)
        middle = x + (width + spare) / 2
        value.draw(pen, middle, top + 56, TEXT if index else accent, "m")
        label.draw(pen, middle, top + 85, MUTED, "m")
        x += width + spare
    return top + 108


def _wins_by(image: Image.Image, wins: WinsBy, accent: str, top: int) -> int:
    pen = ImageDraw.Draw(image)
    kinds = zip(
        wins,
        (
            _("%(count)s by KO or TKO"),
            _("%(count)s by submission"),
            _("%(count)s on points"),
            _("%(count)s other"),
        ),
        (accent, RED, TEXT, "#5c5b68"),
        strict=True,
    )
    shown = [(count, (words % {"count": count}).upper(), colour) for count, words, colour in kinds if count]
    size = min(
        22, int(22 * (RIGHT - LEFT - 36 * len(shown)) / sum(line(w, LABEL, 22).width for _n, w, _c in shown))
    )
    bar = key = float(LEFT)
    for count, words, colour in shown:
        end = bar + (RIGHT - LEFT) * count / sum(wins)
        stop = max(bar + 2, end - 4)
        painting.polygon(image, [(bar + 4, top), (stop + 4, top), (stop, top + 16), (bar, top + 16)], colour)
        pen.circle((key + 6, top + 36), 6, colour)
        label = line(words, LABEL, size)
        label.draw(pen, key + 18, top + 44, MUTED)
        bar, key = end, key + label.width + 38
    return top + 64


def _title(image: Image.Image, title: str, accent: str, top: int) -> int:
    x, y = LEFT + 9, top + 11
    painting.polygon(image, [(x - 9, y), (x, y - 11), (x + 9, y), (x, y + 11)], accent)
    _text(capitals(title), LABEL, 25, RIGHT - LEFT - 30).draw(ImageDraw.Draw(image), LEFT + 30, y + 9, accent)
    return top + 36


def _lines(image: Image.Image, heading: str, lines: tuple[BackLine, ...], accent: str, top: int) -> int:
    pen = ImageDraw.Draw(image)
    spaced(pen, line(heading.upper(), LABEL, 25), LEFT, top + 20, accent, 2)
    top += 32
    height = min(_ROW_ROOM, (HEIGHT - 8 - top) // len(lines))
    for row in lines:
        pen.line((LEFT, top, RIGHT, top), LINE, 2)
        _row(image, row, top + (height - _ROW) // 2)
        top += height
    return top


def _row(image: Image.Image, row: BackLine, top: int) -> None:
    pen = ImageDraw.Draw(image)
    fill, colour = _RESULT_COLOURS.get(row.result, (RAISED, TEXT))
    mark = line(row.mark, DISPLAY, 28)
    edge = LEFT + max(48, round(mark.width) + 20)
    painting.plate(image, (LEFT, top + 11, edge, top + 57), 6, fill)
    mark.draw(pen, (LEFT + edge) / 2, top + 46, colour, "m")
    left = edge + 16
    when, where = line(row.when.upper(), LABEL, 25), _text(row.where, PROSE, 23, (RIGHT - left) / 2)
    # A row with nothing on its second line is level with its mark.
    baseline = top + (32 if row.how or row.where else 44)
    when.draw(pen, RIGHT, baseline, TEXT, "r")
    where.draw(pen, RIGHT, top + 57, MUTED, "r")
    _text(capitals(row.name), LABEL, 30, RIGHT - left - when.width - 20).draw(pen, left, baseline, TEXT)
    _text(row.how, PROSE, 23, RIGHT - left - where.width - 20).draw(pen, left, top + 57, MUTED)


def _fill_with_drawing(image: Image.Image, front: ImageInputs, accent: str, top: int) -> None:
    """Fill the room that a short list leaves."""
    size = (WIDTH, HEIGHT - top)
    scene = painting.sunburst(size, front.face.field, complex(WIDTH / 2, size[1] * 0.6))
    art = pictogram(front.face.drawing, size, (WIDTH // 2, 16, size[1] - 16), accent)
    scene.paste(art, mask=art)
    image.paste(scene, (0, top))
    ImageDraw.Draw(image).rectangle((0, top, WIDTH, top + 4), accent)
