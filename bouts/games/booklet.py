"""The parts from which each game's print-and-play PDF is drawn.

Nothing here needs the database, so a PDF can be drawn in another process.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Protocol, cast

from fpdf import FPDF, ViewerPreferences
from fpdf.enums import XPos, YPos
from PIL import Image

from games.rulebook import Topic
from games.translation import get_language
from games.translation import gettext as _
from registry.card_art.painting import BLUE, INK, RED, sunburst
from registry.card_art.pictograms.raster import pictogram
from registry.card_art.print_sheets import CARD_MM, PAGE_MM, card_places
from registry.card_art.text_layout import (
    DISPLAY,
    LABEL,
    PROSE,
    THAI_DISPLAY,
    THAI_PROSE,
    has_thai,
    thai_words,
)

WHITE, GOLD, PALE = "#ffffff", "#f7c548", "#f2ecdd"
BORDER = 3
"""The millimetres left blank round a card, so that a crooked cut takes nothing off it."""
INNER_WIDTH, INNER_HEIGHT = CARD_MM[0] - 2 * BORDER, CARD_MM[1] - 2 * BORDER
_MARGIN = 14
_BAND, _ART = 8, 46
_PIXELS_A_MM = 10
_HEADING_LENGTH, _POINT_LENGTH = 150, 40
"""The room that a heading takes, and that a point wastes, in characters of text."""
_MM_A_POINT = 25.4 / 72
_THAI_SCALE = 0.78


class Printable(Protocol):
    """A card or marker that can draw itself on a sheet."""

    def draw(self, pdf: "Booklet", x: float, y: float) -> None:
        """Fill INNER_WIDTH by INNER_HEIGHT millimetres, with the top left corner at `x` and `y`."""


class Booklet(FPDF):
    """A PDF with a page of rules, then sheets of cards or tables. Its fonts are display, label and prose."""

    def __init__(self, game: str) -> None:
        super().__init__(unit="mm", format=PAGE_MM)
        self.game = game
        title = _("%(game)s: print and play") % {"game": game}
        self.is_thai = has_thai(title)
        self.set_title(title)
        self.set_lang(get_language() or "en-GB")
        self.set_margin(_MARGIN)
        self.viewer_preferences = ViewerPreferences(print_scaling="None")
        fonts = (THAI_DISPLAY, THAI_DISPLAY, THAI_PROSE) if self.is_thai else (DISPLAY, LABEL, PROSE)
        for family, path in zip(("display", "label", "prose"), fonts, strict=True):
            self.add_font(family, "", path)
        # Without shaping, a Thai tone mark is drawn on top of the vowel that it should sit above.
        self.set_text_shaping(self.is_thai)

    def use_font(self, family: str, size: float) -> None:
        """Choose a font. Thai's is set smaller, since it is wider, and its marks need room between lines."""
        self.set_font(family, size=size * _THAI_SCALE if self.is_thai else size)

    def breakable(self, text: str) -> str:
        """Return text with a zero-width space wherever a line of Thai may break."""
        return "\u200b".join(thai_words(text)) if has_thai(text) else text

    def sheet(self, title: str, note: str = "", size: float = 12, bookmark: str = "") -> None:
        """Begin a page of words or tables."""
        self.add_page()
        self.start_section(bookmark or title)
        self.words(title.upper(), _MARGIN, _MARGIN + 6, "display", 32, INK, align=0)
        self.words(
            _("Ringside · Print and play").upper(), self.w - _MARGIN, _MARGIN + 9, "label", 12, INK, align=1
        )
        for start, colour in ((0.0, RED), (0.51, BLUE)):
            self.box(_MARGIN + self.epw * start, _MARGIN + 13, self.epw * 0.49, 1.2, colour)
        self.set_xy(_MARGIN, _MARGIN + 17)
        self.use_font("prose", size)
        if note:
            self.multi_cell(
                0,
                self.font_size * (1.4 if self.is_thai else 1),
                self.breakable(note),
                align="L",
                padding=(0, 0, 2, 0),
                new_x=XPos.LMARGIN,
                new_y=YPos.NEXT,
            )

    def rules(self, topics: Sequence[Topic], note: str, size: float = 12) -> None:
        """Add the page of rules, in two columns."""
        self.sheet(self.game, note, size, bookmark=_("The rules"))
        with self.text_columns(
            ncols=2, gutter=9, line_height=1.5 if self.is_thai else 1.2, text_align="LEFT"
        ) as columns:
            for topic in topics:
                if topic is _second_column(topics):
                    columns.new_column()
                self.use_font("display", size * 1.3)
                with columns.paragraph(top_margin=3.5, bottom_margin=1) as heading:
                    heading.write(topic.title.upper())
                self.use_font("prose", size)
                for point in topic.points:
                    with columns.paragraph(bottom_margin=1.2, indent=3, bullet_string="•") as paragraph:
                        paragraph.write(self.breakable(point))

    def cards(self, title: str, cards: Sequence[Printable]) -> None:
        """Add cards on sheets of their own, with a bookmark, so that they can be printed alone."""
        for index, (card, (x, y)) in enumerate(zip(cards, card_places(self, title), strict=False)):
            if index == 0:
                self.set_y(0)
                self.start_section(title)
            card.draw(self, x + BORDER, y + BORDER)
            self.set_draw_color(INK)
            self.set_line_width(0.4)
            self.rect(x + BORDER, y + BORDER, INNER_WIDTH, INNER_HEIGHT)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.set_fill_color(colour)
        self.rect(x, y, width, height, style="F")

    def shape(self, centre: complex, radii: Sequence[float], colour: str, turn: float = 0) -> None:
        """Draw a polygon whose corners lie at these distances from the centre.

        The first corner is at the top, unless `turn` rotates the polygon by that fraction of a circle.
        """
        angles = (cmath.tau * (number / len(radii) + turn - 0.25) for number in range(len(radii)))
        corners = [centre + cmath.rect(radius, angle) for radius, angle in zip(radii, angles, strict=True)]
        self.set_fill_color(colour)
        self.polygon([(corner.real, corner.imag) for corner in corners], style="F")

    def band(self, text: str, x: float, y: float, colour: str = INK) -> None:
        """Draw the heading across the top of a card."""
        self.box(x, y, INNER_WIDTH, _BAND, colour)
        self.words(text.upper(), x + INNER_WIDTH / 2, y + _BAND / 2, "label", 15, WHITE)

    def words(
        self, text: str, x: float, y: float, font: str, size: float, colour: str, align: float = 0.5
    ) -> None:
        """Write one line, centred on `y`, with the fraction `align` of it to the left of `x`.

        A line that is centred on `x` too is shrunk to fit a card.
        """
        self.use_font(font, size)
        if align == 0.5 and (width := self.get_string_width(text)) > INNER_WIDTH - 4:
            self.use_font(font, size * (INNER_WIDTH - 4) / width)
        self.set_text_color(colour)
        capital = self.font_size_pt * _MM_A_POINT * (0.86 if font == "display" and not self.is_thai else 0.7)
        left, baseline = x - self.get_string_width(text) * align, y + capital / 2
        if not (self.is_thai and text):
            self.text(left, baseline, text)
            return
        # Only a cell is shaped. One of no height has its baseline three tenths of the font's size down.
        position, breaks = (self.x, self.y), self.auto_page_break
        self.set_auto_page_break(False, self.b_margin)
        self.set_xy(left - self.c_margin, baseline - 0.3 * self.font_size)
        self.cell(h=0, text=text)
        self.set_auto_page_break(breaks, self.b_margin)
        self.set_xy(*position)

    def prose(self, text: str, x: float, y: float, height: float) -> None:
        """Write a card's rules text, as large as fits in this height."""
        self.set_text_color(INK)
        text = self.breakable(text)
        for size in range(11, 5, -1):
            self.use_font("prose", size)
            lines = cast(list[str], self.multi_cell(INNER_WIDTH - 2, text=text, dry_run=True, output="LINES"))
            leading = size * _MM_A_POINT * 1.12
            if len(lines) * leading <= height:
                break
        for number, line in enumerate(lines):
            self.words(line, x + INNER_WIDTH / 2, y + (number + 0.5) * leading, "prose", size, INK)


@dataclass(frozen=True)
class PictureCard:
    """A card with a heading, a drawing from `registry/card_art/pictograms`, a name and rules text."""

    heading: str
    drawing: str
    colour: str
    name: str
    text: str
    foot: str = ""

    def draw(self, pdf: Booklet, x: float, y: float) -> None:
        pdf.band(self.heading, x, y)
        pdf.image(BytesIO(_picture(self.drawing, self.colour)), x, y + _BAND, INNER_WIDTH, _ART)
        below = y + _BAND + _ART
        pdf.words(self.name.upper(), x + INNER_WIDTH / 2, below + 5.6, "display", 20, INK)
        pdf.prose(self.text, x, below + 10.4, 13.2)
        pdf.words(self.foot.upper(), x + INNER_WIDTH / 2, y + INNER_HEIGHT - 2.4, "label", 7.5, self.colour)

    def badge(self, pdf: Booklet, text: str, x: float, y: float, colour: str = WHITE) -> None:
        """Draw a figure in a 12 mm square at the top of the picture. `y` is the top of the card."""
        pdf.box(x, y + _BAND, 12, 12, colour)
        pdf.words(text, x + 6, y + _BAND + 6, "display", 24, INK)


def _second_column(topics: Sequence[Topic]) -> Topic:
    """Return the topic that begins nearest to half way through the text."""
    lengths = [
        _HEADING_LENGTH + sum(len(point) + _POINT_LENGTH for point in topic.points) for topic in topics
    ]
    return topics[min(range(len(topics)), key=lambda cut: abs(sum(lengths[:cut]) - sum(lengths[cut:])))]


@cache
def _picture(drawing: str, colour: str) -> bytes:
    width, height = size = INNER_WIDTH * _PIXELS_A_MM, _ART * _PIXELS_A_MM
    image: Image.Image = sunburst(size, colour, complex(width, height) / 2)
    figure = pictogram(drawing, size, (width // 2, height // 20, height - height // 20), GOLD)
    image.paste(figure, mask=figure)
    saved = BytesIO()
    image.save(saved, "JPEG", quality=88)
    return saved.getvalue()
