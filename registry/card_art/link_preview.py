"""Draws the 1200 × 630 image that stands for a card when its link is shared."""

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFilter

from registry.card_art import painting
from registry.card_art.card_image import TextRow, height_of, name_rows, write_rows
from registry.card_art.inputs import ImageInputs
from registry.card_art.painting import BLUE, INK, MUTED, RED, TEXT
from registry.card_art.text_layout import DISPLAY, LABEL, fitted, line, paragraphs, spaced

SIZE = (1200, 630)
_LEFT = 60
_COLUMN = 620
_ROOM = 400
_CARD_AT = complex(945, 312)


def draw_preview(inputs: ImageInputs, card: Image.Image) -> Image.Image:
    image = backdrop(inputs.face.field)
    _lay_card(image, card)
    accent = painting.ACCENTS[inputs.face.card.tier]
    for size in (120, 104, 88, 72):
        rows = [*name_rows(inputs, accent, size, _COLUMN), *_summary(inputs, accent)]
        if height_of(rows) <= _ROOM:
            break
    write_rows(image, rows, _LEFT, (SIZE[1] - height_of(rows)) / 2)
    sign(image, inputs.face.rank.upper(), accent)
    return image


def backdrop(colour: str) -> Image.Image:
    """Return a preview's ground: rays of this colour on the right, and darkness for words on the left."""
    image = painting.sunburst(SIZE, colour, _CARD_AT)
    dusk = Image.linear_gradient("L").rotate(-90).point(lambda level: min(240, max(0, (level - 50) * 2.1)))
    image.paste(INK, mask=dusk.resize(SIZE, Image.Resampling.BILINEAR))
    return image


def sign(image: Image.Image, heading: str, accent: str) -> None:
    """Write a heading at the top of a preview, and the site's name at its foot."""
    pen = ImageDraw.Draw(image)
    spaced(pen, line(heading, LABEL, 36), _LEFT, 72, accent, 6)
    line("RINGSIDE", DISPLAY, 36).draw(pen, _LEFT, 588, TEXT)
    spaced(pen, line(_("Cards earned in the ring").upper(), LABEL, 22), _LEFT + 142, 582, MUTED, 3)
    for start, colour in ((0, RED), (576, TEXT), (624, BLUE)):
        pen.rectangle((start, SIZE[1] - 10, *SIZE), colour)


def _summary(inputs: ImageInputs, accent: str) -> list[TextRow]:
    rows = [(fitted(inputs.face.type_line.upper(), LABEL, 32, _COLUMN, 20), MUTED, 24)]
    if inputs.record:
        return [*rows, (fitted(inputs.record, DISPLAY, 76, _COLUMN, 40), accent, 24)]
    return rows + [(text, TEXT, 14) for text in paragraphs((inputs.face.paragraph,), 32, _COLUMN)[:4]]


def _lay_card(image: Image.Image, card: Image.Image) -> None:
    """Paste the card on the preview, tilted and with a shadow."""
    margin = 80
    padded = Image.new("RGBA", (card.width + 2 * margin, card.height + 2 * margin))
    padded.paste(card, (margin, margin))
    tilted = padded.rotate(-4, Image.Resampling.BICUBIC, expand=True)
    small = tilted.resize((tilted.width * 52 // 100, tilted.height * 52 // 100), Image.Resampling.LANCZOS)
    x, y = round(_CARD_AT.real - small.width / 2), round(_CARD_AT.imag - small.height / 2)
    image.paste("black", (x + 6, y + 14), small.getchannel("A").filter(ImageFilter.GaussianBlur(16)))
    image.paste(small, (x, y), small)
