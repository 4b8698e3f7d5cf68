"""Draws a printed run: each card's front with its number, and its back with the code that claims it.

The art of each side is in the file once, and only what differs is drawn over it, so a long run stays small.
Nothing here needs a database, so it can run in another process.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from django.utils.translation import gettext as _
from fpdf import FPDF, ViewerPreferences
from fpdf.enums import Duplex
from more_itertools import chunked
from PIL import Image, ImageDraw

from registry.card_art import painting
from registry.card_art.card_image import HEIGHT, LEFT, RIGHT, SIZE, WIDTH, framed
from registry.card_art.inputs import ImageInputs
from registry.card_art.painting import INK, MUTED, PANEL, TEXT
from registry.card_art.print_sheets import ACROSS, BLEED_MM, CARD_MM, DOWN, PAGE_MM, card_places, with_bleed
from registry.card_art.rendering import ImageFiles, encoded
from registry.card_art.text_layout import DISPLAY, LABEL, capitals, drawable, fitted

_MM_A_PIXEL = CARD_MM[0] / SIZE[0]
_POINTS_A_MM = 72 / 25.4
# In pixels of the whole card, as its image is drawn.
_MIDDLE = SIZE[0] // 2
_INSET = (SIZE[0] - WIDTH) // 2
_BAND = 250
_QR = 400
_TICKET = (75, 356, SIZE[0] - 75, 868)
"""The pale panel on the back, where any printer leaves the QR code and the typed one legible."""


class PaperCopy(NamedTuple):
    """What is printed on one card of a run, and on no other."""

    number: str
    code: str
    address: str
    """The URL that the QR code holds."""


class RunDesign(NamedTuple):
    """What the cards of a run share."""

    images: ImageFiles
    stamp: str
    """The tier and the day at which they were made, in words."""
    typed_address: str


def home_sheets(design: RunDesign, copies: Sequence[PaperCopy]) -> bytes:
    """Return a PDF with nine cards to an A4 page, each page followed by its reverse."""
    pen = _Pen(design, PAGE_MM)
    for sheet in chunked(copies, ACROSS * DOWN):
        note = _("Print on both sides, turning on the long edge.")
        for copy, (x, y) in zip(sheet, card_places(pen.pdf, note), strict=False):
            pen.front(copy, x, y)
        for copy, (x, y) in zip(sheet, card_places(pen.pdf), strict=False):
            # Turning the sheet over swaps its left and right.
            pen.back(copy, PAGE_MM[0] - CARD_MM[0] - x, y)
    return bytes(pen.pdf.output())


def shop_pages(design: RunDesign, copies: Sequence[PaperCopy]) -> bytes:
    """Return a PDF with each card's front and then its back on a page of its own, bleed included."""
    pen = _Pen(design, (CARD_MM[0] + 2 * BLEED_MM, CARD_MM[1] + 2 * BLEED_MM), bleeds=True)
    size = {"width": CARD_MM[0], "height": CARD_MM[1], "bleed": BLEED_MM}
    pen.pdf.set_subject(
        _("Trim to %(width)s × %(height)s mm. The bleed is %(bleed)s mm on each edge.") % size
    )
    for copy in copies:
        for side in (pen.front, pen.back):
            pen.pdf.add_page()
            side(copy, BLEED_MM, BLEED_MM)
    return bytes(pen.pdf.output())


class _Pen:
    """Puts either side of a card on the PDF's present page, with its top left corner at a point in mm."""

    def __init__(self, design: RunDesign, page: tuple[int, int], *, bleeds: bool = False) -> None:
        self.pdf = FPDF(unit="mm", format=page)
        self.pdf.set_title(_("Ringside cards"))
        self.pdf.viewer_preferences = ViewerPreferences(
            print_scaling="None", duplex=Duplex.DUPLEX_FLIP_LONG_EDGE
        )
        self.pdf.add_font("display", fname=DISPLAY)
        self.pdf.add_font("label", fname=LABEL)
        inputs = design.images.inputs
        self._accent, self._bleed = painting.ACCENTS[inputs.face.card.tier], BLEED_MM if bleeds else 0
        # A title's ribbon has the top left corner.
        self._tab_top = _INSET + (60 if inputs.title else 0)
        sides = [Image.open(BytesIO(design.images.card())), _draw_back(inputs, design)]
        self._front, self._back = (
            encoded(with_bleed(side.convert("RGB")) if bleeds else side.convert("RGB"), "JPEG")
            for side in sides
        )

    def front(self, copy: PaperCopy, x: float, y: float) -> None:
        self._art(self._front, x, y)
        number, top = copy.number.upper(), self._tab_top + 16
        width = self._set_font("display", 44, number) + 36
        self.pdf.set_fill_color(TEXT)
        left, size = _INSET + 16, (width * _MM_A_PIXEL, 68 * _MM_A_PIXEL)
        self.pdf.rect(*_at(x, y, left, top), *size, "F", round_corners=True, corner_radius=0.8)
        self._write(number, "display", 44, INK, _at(x, y, left + width / 2, top + 53))

    def back(self, copy: PaperCopy, x: float, y: float) -> None:
        self._art(self._back, x, y)
        self._write(copy.number.upper(), "display", 92, TEXT, _at(x, y, _MIDDLE, 208))
        code = painting.qr_code(copy.address, _QR)
        self.pdf.image(code, *_at(x, y, _MIDDLE - _QR / 2, _TICKET[1] + 14), _QR * _MM_A_PIXEL)
        self._write(copy.code, "label", 60, INK, _at(x, y, _MIDDLE, _TICKET[3] - 32))

    def _art(self, image: bytes, x: float, y: float) -> None:
        width, height = (side + 2 * self._bleed for side in CARD_MM)
        self.pdf.image(BytesIO(image), x - self._bleed, y - self._bleed, width, height)

    def _set_font(self, family: str, pixels: int, text: str) -> float:
        """Choose a font, and return how wide the text is in it, in pixels."""
        self.pdf.set_font(family, size=pixels * _MM_A_PIXEL * _POINTS_A_MM)
        return self.pdf.get_string_width(text) / _MM_A_PIXEL

    def _write(self, text: str, family: str, pixels: int, colour: str, middle: tuple[float, float]) -> None:
        width = self._set_font(family, pixels, text) * _MM_A_PIXEL
        self.pdf.set_text_color(colour)
        self.pdf.text(middle[0] - width / 2, middle[1], text)


def _at(x: float, y: float, across: float, down: float) -> tuple[float, float]:
    """Return where on the page a pixel falls, of the card whose corner is at x and y."""
    return x + across * _MM_A_PIXEL, y + down * _MM_A_PIXEL


def _draw_back(inputs: ImageInputs, design: RunDesign) -> Image.Image:
    """Return the back of a run's cards, with room left for each one's number and code."""
    accent, middle, width = painting.ACCENTS[inputs.face.card.tier], WIDTH / 2, RIGHT - LEFT
    image = Image.new("RGB", (WIDTH, HEIGHT), PANEL)
    image.paste(painting.sunburst((WIDTH, _BAND), inputs.face.field, complex(middle, _BAND)))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, _BAND, WIDTH, _BAND + 4), accent)
    fitted(capitals(inputs.name), DISPLAY, 56, width, 26).draw(pen, middle, 80, TEXT, "m")
    left, top, right, bottom = (edge - _INSET for edge in _TICKET)
    painting.plate(image, (left, top, right, bottom), 18, TEXT)
    for text, size, baseline, colour in (
        (design.stamp.upper(), 27, 230, TEXT),
        (_("Scan to make this copy yours").upper(), 42, 310, accent),
        (_("Or type the code at %(address)s") % {"address": design.typed_address}, 30, bottom + 48, TEXT),
        (_("The code works once. Keep it out of photos until you have used it."), 25, bottom + 86, MUTED),
    ):
        fitted(drawable(text), LABEL, size, width, 14).draw(pen, middle, baseline, colour, "m")
    return framed(image, inputs.face)
