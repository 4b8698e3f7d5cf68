"""Draws the 1200 × 630 image that stands for a binder when its link is shared.

Nothing here needs Django, so it can be drawn in another process.
"""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFilter

from games.trading.enums import Tier
from registry.card_art import painting
from registry.card_art.link_preview import SIZE
from registry.card_art.painting import BLUE, INK, MUTED, RED, TEXT
from registry.card_art.rendering import ImageFiles, encoded
from registry.card_art.text_layout import DISPLAY, LABEL, capitals, drawable, fitted, line, spaced

CARDS_SHOWN = 3
_GOLD = painting.ACCENTS[Tier.WORLD_CHAMPION]
_LEFT, _COLUMN = 60, 410
_CARD = (300, 420)
# The first card is in the middle and on top. Each has its centre and its tilt.
_FAN = (((835, 300), 0), ((680, 335), 10), ((990, 335), -10))


def draw_binder_preview(heading: str, name: str, summary: str, cards: Sequence[ImageFiles]) -> bytes:
    image = painting.sunburst(SIZE, "#7a1820", complex(850, 315))
    dusk = Image.linear_gradient("L").rotate(-90).point(lambda level: min(240, max(0, (level - 60) * 2)))
    image.paste(INK, mask=dusk.resize(SIZE, Image.Resampling.BILINEAR))
    for files, (centre, tilt) in reversed(list(zip(cards, _FAN, strict=False))):
        _lay_card(image, Image.open(BytesIO(files.card())), centre, tilt)
    pen = ImageDraw.Draw(image)
    spaced(pen, line(capitals(heading), LABEL, 34), _LEFT, 220, _GOLD, 6)
    fitted(capitals(drawable(name)), DISPLAY, 104, _COLUMN, 36).draw(pen, _LEFT, 335, TEXT)
    fitted(capitals(summary), LABEL, 36, _COLUMN, 20).draw(pen, _LEFT, 398, MUTED)
    line("RINGSIDE", DISPLAY, 36).draw(pen, _LEFT, 588, TEXT)
    for start, colour in ((0, RED), (576, TEXT), (624, BLUE)):
        pen.rectangle((start, SIZE[1] - 10, *SIZE), colour)
    return encoded(image, "JPEG")


def _lay_card(image: Image.Image, card: Image.Image, centre: tuple[int, int], tilt: int) -> None:
    margin = 50
    padded = Image.new("RGBA", (_CARD[0] + 2 * margin, _CARD[1] + 2 * margin))
    padded.paste(card.resize(_CARD, Image.Resampling.LANCZOS), (margin, margin))
    tilted = padded.rotate(tilt, Image.Resampling.BICUBIC, expand=True)
    x, y = centre[0] - tilted.width // 2, centre[1] - tilted.height // 2
    image.paste("black", (x + 4, y + 10), tilted.getchannel("A").filter(ImageFilter.GaussianBlur(12)))
    image.paste(tilted, (x, y), tilted)
