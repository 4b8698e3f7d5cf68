"""Draws a whole card as an image of 750 × 1050 pixels."""

from django.utils.translation import gettext
from PIL import Image, ImageDraw, ImageOps

from games.trading.cards import CornerCard, FighterCard
from games.trading.enums import Tier
from registry.card_art import painting
from registry.card_art.card_face import CardFace
from registry.card_art.inputs import ImageInputs
from registry.card_art.painting import INK, LINE, MUTED, PANEL, RAISED, TEXT
from registry.card_art.pictograms.raster import pictogram
from registry.card_art.text_layout import (
    DISPLAY,
    LABEL,
    Line,
    capitals,
    drawable,
    fitted,
    headline,
    leading,
    line,
    paragraphs,
    spaced,
)

SIZE = (750, 1050)
_FRAME = 22
_FOOT = 64
# The measurements below are taken from the inside of the frame.
WIDTH, HEIGHT = SIZE[0] - 2 * _FRAME, SIZE[1] - _FRAME - _FOOT
LEFT, RIGHT = 30, WIDTH - 30
_QR = 160
_LOWER = HEIGHT - 26 - _QR
"""The top of the stats or rules text, and of the QR code beside them."""
_COLUMN = RIGHT - _QR - 26 - LEFT
_ART_HEIGHT = 560
SIGNATURE_HEIGHT = 52

TextRow = tuple[Line, str, int]
"""A line of text, its colour, and the space above it."""


def draw_card(inputs: ImageInputs) -> Image.Image:
    """Return a card's image.

    Only the alpha band rounds the corners, so dropping it gives square ones for print.
    """
    card = inputs.face.card
    accent = painting.ACCENTS[card.tier]
    inside = Image.new("RGB", (WIDTH, HEIGHT), PANEL)
    if isinstance(card, FighterCard | CornerCard):
        _person(inside, inputs, accent)
    else:
        _play_card(inside, inputs, accent)
    inside.paste(
        painting.qr_code(inputs.address, _QR), (RIGHT - _QR, _LOWER), painting.rounded((_QR, _QR), 8)
    )
    return framed(inside, inputs.face)


def framed(inside: Image.Image, face: CardFace) -> Image.Image:
    """Return the inside of a card, front or back, in the frame of its tier."""
    image = painting.metal(SIZE, painting.ACCENTS[face.card.tier])
    image.paste(inside, (_FRAME, _FRAME), painting.rounded(inside.size, 18))
    _foot(image, face)
    image.putalpha(painting.rounded(SIZE, 34))
    return image


def name_rows(inputs: ImageInputs, accent: str, size: int, width: float) -> list[TextRow]:
    """Return the rows that show a person's nickname, name and name in their own script."""
    rows: list[TextRow] = []
    if inputs.nickname:
        nickname = capitals(drawable(f"“{inputs.nickname}”") or inputs.nickname)
        rows.append((fitted(nickname, LABEL, size * 2 // 5, width, 24), accent, 0))
    rows += [(row, TEXT, size // 9) for row in headline(capitals(inputs.name), size, width)]
    if inputs.native_name:
        rows.append((fitted(inputs.native_name, LABEL, size * 2 // 5, width, 22), TEXT, 14))
    return rows


def height_of(rows: list[TextRow]) -> int:
    return round(sum(space + text.rise + text.drop for text, _, space in rows))


def write_rows(image: Image.Image, rows: list[TextRow], x: int, top: float) -> None:
    pen = ImageDraw.Draw(image)
    for text, colour, space in rows:
        top += space + text.rise
        text.draw(pen, x, top, colour)
        top += text.drop


def _person(image: Image.Image, inputs: ImageInputs, accent: str) -> None:
    """Draw the inside of a Fighter or Corner card."""
    face, pen = inputs.face, ImageDraw.Draw(image)
    rows = name_rows(inputs, accent, 104, RIGHT - LEFT)
    bottom = _LOWER - (102 if inputs.details or inputs.record else 66)
    if face.signature:
        bottom -= SIGNATURE_HEIGHT + 14
    top = bottom - height_of(rows)
    _portrait(image, inputs, accent, top)
    write_rows(image, rows, LEFT, top)
    width = _COLUMN if inputs.record else RIGHT - LEFT
    fitted(face.type_line.upper(), LABEL, 32, width, 20).draw(pen, LEFT, bottom + 44, accent)
    _details(pen, inputs.details, bottom + 77, width)
    if inputs.record:
        figures, _space, no_contests = inputs.record.partition(" ")
        caption = " ".join((gettext("Record"), no_contests)) if no_contests else gettext("Verified record")
        fitted(figures, DISPLAY, 50, _QR, 24).draw(pen, RIGHT - _QR / 2, bottom + 63, TEXT, "m")
        fitted(caption.upper(), LABEL, 22, _QR, 14).draw(pen, RIGHT - _QR / 2, bottom + 89, accent, "m")
    if face.signature:
        signature_strip(image, *face.signature, accent, _LOWER - SIGNATURE_HEIGHT - 14)
    if face.stats:
        _stats(image, face.stats, accent)
    else:
        pen.line((LEFT, _LOWER, LEFT + _COLUMN, _LOWER), LINE, 2)
        _rules_text(image, face.text, _LOWER + 10)
    _badge(image, str(face.purse), gettext("Purse").upper(), (PANEL, accent), size=48, left=False)
    if inputs.title:
        _ribbon(image, inputs.title, accent)


def signature_strip(image: Image.Image, name: str, text: str, accent: str, top: int) -> None:
    """Draw a signature's name on a tab, with a sentence beside it, across the inside of a card."""
    pen, bottom = ImageDraw.Draw(image), top + SIGNATURE_HEIGHT
    label = fitted(name.upper(), DISPLAY, 30, 220, 18)
    end = LEFT + label.width + 26
    painting.polygon(image, [(LEFT, top), (RIGHT, top), (RIGHT, bottom), (LEFT, bottom)], RAISED)
    painting.polygon(image, [(LEFT, top), (end + 14, top), (end, bottom), (LEFT, bottom)], accent)
    label.draw(pen, LEFT + 14, top + 39, INK)
    for size in range(26, 14, -1):
        rows = paragraphs((text,), size, RIGHT - end - 36)
        step = size * leading(text)
        if len(rows) * step <= SIGNATURE_HEIGHT - 8:
            break
    first = top + (SIGNATURE_HEIGHT - len(rows) * step) / 2 + (step - size) / 2 + size * 0.82
    for index, row in enumerate(rows):
        row.draw(pen, end + 26, first + index * step, TEXT)


def _portrait(image: Image.Image, inputs: ImageInputs, accent: str, name_top: int) -> None:
    size = (WIDTH, _LOWER - 20)
    if inputs.photo:
        with Image.open(inputs.photo, formats=["JPEG"]) as file:
            image.paste(
                ImageOps.fit(file.convert("RGB"), size, Image.Resampling.LANCZOS, centering=(0.5, 0.15))
            )
    else:
        top = 60 if inputs.title else 30
        image.paste(painting.sunburst(size, inputs.face.field, complex(WIDTH / 2, name_top * 0.55)))
        art = pictogram(
            inputs.face.drawing, size, (WIDTH // 2, top, min(name_top - top, _ART_HEIGHT)), accent
        )
        image.paste(art, mask=art)
    if inputs.face.card.tier.rank >= Tier.LEGEND.rank:
        painting.foil(image, accent)
    painting.fade(image, name_top - (170 if inputs.photo else 90), name_top + 70)


def _details(pen: ImageDraw.ImageDraw, details: tuple[str, ...], baseline: int, width: int) -> None:
    """Write the country, weight class and gym on one line.

    Each is set on its own, as a gym's name may need another font.
    """
    gap, texts = 22, [capitals(detail) for detail in details]
    natural = sum(line(text, LABEL, 25).width + gap for text in texts)
    size = 25 if natural <= width else max(19, int(25 * width / natural))
    used = 0.0
    for text in texts:
        if width - used < 60:
            break
        if used:
            pen.circle((LEFT + used - gap / 2, baseline - size // 3), 2, MUTED)
        detail = fitted(text, LABEL, size, width - used, 19)
        detail.draw(pen, LEFT + used, baseline, MUTED)
        used += detail.width + gap


def _ribbon(image: Image.Image, title: str, accent: str) -> None:
    text = fitted(capitals(title), LABEL, 28, WIDTH - 190, 20)
    end = LEFT + text.width + 14
    painting.polygon(image, [(0, 0), (end + 20, 0), (end, 46), (0, 46)], accent)
    text.draw(ImageDraw.Draw(image), LEFT, 32, INK)


def _play_card(image: Image.Image, inputs: ImageInputs, accent: str) -> None:
    """Draw the inside of a card that shows no person, such as a Technique."""
    face, size = inputs.face, (WIDTH, _ART_HEIGHT)
    image.paste(painting.sunburst(size, face.field, complex(WIDTH / 2, _ART_HEIGHT * 0.52)))
    art = pictogram(face.drawing, size, (WIDTH // 2, 24, _ART_HEIGHT - 24), accent)
    image.paste(art, mask=art)
    pen = ImageDraw.Draw(image)
    if face.gas is not None:
        _badge(image, str(face.gas), gettext("Gas").upper(), (TEXT, INK), size=74, left=True)
    if face.purse:
        _badge(
            image,
            str(face.purse),
            gettext("Purse").upper(),
            (PANEL, accent),
            size=60,
            left=False,
            bottom=_ART_HEIGHT,
        )
    image.paste(PANEL, (0, _ART_HEIGHT, WIDTH, HEIGHT))
    pen.rectangle((0, _ART_HEIGHT, WIDTH, _ART_HEIGHT + 5), accent)
    width = _COLUMN if face.key_number else RIGHT - LEFT
    fitted(capitals(inputs.name), DISPLAY, 80, width, 30).draw(pen, LEFT, _ART_HEIGHT + 98, TEXT)
    fitted(face.type_line.upper(), LABEL, 30, width, 18).draw(pen, LEFT, _ART_HEIGHT + 140, accent)
    if face.schools:
        fitted(face.schools.upper(), LABEL, 23, width, 16).draw(pen, LEFT, _ART_HEIGHT + 171, MUTED)
    if face.key_number:
        middle = RIGHT - _QR / 2
        line(str(face.key_number.value), DISPLAY, 116).draw(pen, middle, _ART_HEIGHT + 134, TEXT, "m")
        line(face.key_number.label.upper(), LABEL, 30).draw(pen, middle, _ART_HEIGHT + 171, accent, "m")
    pen.line((LEFT, _ART_HEIGHT + 190, RIGHT, _ART_HEIGHT + 190), LINE, 2)
    _rules_text(image, face.text, _ART_HEIGHT + 204)


def _badge(
    image: Image.Image,
    value: str,
    label: str,
    background_and_text: tuple[str, str],
    *,
    size: int,
    left: bool,
    bottom: int = 0,
) -> None:
    """Draw a number on a tab at the top of the art or, if `bottom` is given, standing on that line."""
    background, text_colour = background_and_text
    figure, caption = line(value, DISPLAY, size), line(label, LABEL, 22 + size // 20)
    width, height = round(max(figure.width, caption.width, 64)) + 44, size + 56
    x, y = 0 if left else WIDTH - width, bottom - height if bottom else 0
    # The tab overhangs two edges, so that only one of its rounded corners shows.
    across, down = (-30, 0) if left else (0, 30), (0, 30) if bottom else (-30, 0)
    painting.plate(
        image, (x + across[0], y + down[0], x + width + across[1], y + height + down[1]), 26, background
    )
    pen = ImageDraw.Draw(image)
    figure.draw(pen, x + width / 2, y + size + 10, text_colour, "m")
    caption.draw(pen, x + width / 2, y + size + 40, text_colour, "m")


def _stats(image: Image.Image, stats: tuple[tuple[str, int], ...], accent: str) -> None:
    pen, gutter = ImageDraw.Draw(image), 28
    width = (_COLUMN - gutter) / 2
    for index, (name, value) in enumerate(stats):
        x, y = LEFT + index % 2 * (width + gutter), _LOWER + 26 + index // 2 * 57
        line(name.upper(), LABEL, 27).draw(pen, x, y, TEXT)
        line(str(value), DISPLAY, 32).draw(pen, x + width, y, TEXT, "r")
        step = width / 10
        for point in range(10):
            start, end = x + point * step, x + (point + 1) * step - 3
            corners = [(start + 3, y + 8), (end + 3, y + 8), (end, y + 20), (start, y + 20)]
            painting.polygon(image, corners, accent if point < value else LINE)


def _rules_text(image: Image.Image, text: tuple[str, ...], top: int) -> None:
    for size in range(38, 15, -1):
        lines = paragraphs(text, size, _COLUMN)
        step = size * max(1.14, leading("".join(text)))
        if top + len(lines) * step <= HEIGHT - 16:
            break
    pen = ImageDraw.Draw(image)
    for index, row in enumerate(lines):
        row.draw(pen, LEFT, top + size + index * step, TEXT)


def _foot(image: Image.Image, face: CardFace) -> None:
    card, pen = face.card, ImageDraw.Draw(image)
    middle, left, gap = SIZE[1] - _FOOT / 2, _FRAME + LEFT, 4
    rank = line(face.rank.upper(), DISPLAY, 36)
    end = spaced(pen, rank, left, middle + 15, INK, gap)
    for pip in range(card.tier.rank + 1):
        x = end + 26 + pip * 27
        painting.polygon(image, [(x - 11, middle), (x, middle - 13), (x + 11, middle), (x, middle + 13)], INK)
    brand = line("RINGSIDE", LABEL, 28)
    spaced(pen, brand, _FRAME + RIGHT - brand.width - 7 * gap, middle + 10, INK, gap)
