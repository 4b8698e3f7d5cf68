"""Lays cards out for printing: on A4 pages, where one cut separates two, or singly for a print shop."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO

from django.utils.translation import gettext as _
from fpdf import FPDF, ViewerPreferences
from fpdf.enums import Duplex
from more_itertools import chunked
from PIL import Image, ImageDraw

from registry.card_art.rendering import BackImage, ImageFiles, encoded
from registry.card_art.text_layout import PROSE, line

CARD_MM = (63, 88)
PAGE_MM = (210, 297)
BLEED_MM = 3
ACROSS = DOWN = 3
_MARK_GAP, _MARK_LENGTH = 1.5, 4
_SIZE = {"width": CARD_MM[0], "height": CARD_MM[1], "bleed": BLEED_MM}


def print_sheets(
    card_ids: Sequence[str], images: Mapping[str, ImageFiles], backs: Mapping[str, BackImage] | None = None
) -> bytes:
    """Return a PDF of these cards, in this order. Each image is in the file only once.

    With `backs`, each page is followed by its reverse, for printing on both sides of the sheet.
    """
    fronts = {id: each.for_print() for id, each in images.items()}
    reverses = {id: each.for_print() for id, each in (backs or {}).items()}
    pdf = FPDF(unit="mm", format=PAGE_MM)
    pdf.set_title(_("Ringside cards"))
    duplex = Duplex.DUPLEX_FLIP_LONG_EDGE if backs else None
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None", duplex=duplex)
    note = _("Print on both sides, turning on the long edge.") if backs else ""
    for sheet in chunked(card_ids, ACROSS * DOWN):
        for card_id, (x, y) in zip(sheet, card_places(pdf, note), strict=False):
            pdf.image(BytesIO(fronts[card_id]), x, y, *CARD_MM)
        if backs:
            for card_id, (x, y) in zip(sheet, card_places(pdf), strict=False):
                # Turning the sheet over swaps its left and right.
                pdf.image(BytesIO(reverses[card_id]), PAGE_MM[0] - CARD_MM[0] - x, y, *CARD_MM)
    return bytes(pdf.output())


def shop_pages(cards: Sequence[tuple[ImageFiles, BackImage]]) -> bytes:
    """Return a PDF with each card's front and then its back on a page of its own, bleed included."""
    width, height = (side + 2 * BLEED_MM for side in CARD_MM)
    pdf = FPDF(unit="mm", format=(width, height))
    pdf.set_title(_("Ringside cards"))
    pdf.set_subject(_("Trim to %(width)s × %(height)s mm. The bleed is %(bleed)s mm on each edge.") % _SIZE)
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None", duplex=Duplex.DUPLEX_FLIP_LONG_EDGE)
    for front, back in cards:
        for side in (Image.open(BytesIO(front.card())), back.drawn()):
            pdf.add_page()
            pdf.image(BytesIO(encoded(with_bleed(side.convert("RGB")), "JPEG")), 0, 0, width, height)
    return bytes(pdf.output())


def with_bleed(card: Image.Image) -> Image.Image:
    """Return the card with its outermost pixels drawn out, so that a cut which strays shows only frame."""
    across, down = (round(BLEED_MM * pixels / mm) for pixels, mm in zip(card.size, CARD_MM, strict=True))
    width, height = card.width + 2 * across, card.height + 2 * down
    page = Image.new("RGB", (width, height))
    page.paste(card, (across, down))
    for edge, left in ((across, 0), (width - across - 1, width - across)):
        page.paste(page.crop((edge, 0, edge + 1, height)).resize((across, height)), (left, 0))
    for edge, top in ((down, 0), (height - down - 1, height - down)):
        page.paste(page.crop((0, edge, width, edge + 1)).resize((width, down)), (0, top))
    return page


def card_places(pdf: FPDF, label: str = "") -> Iterator[tuple[float, float]]:
    """Yield the top left corner of each next card, adding a page with crop marks whenever one is needed."""
    width, height = CARD_MM
    xs = [(PAGE_MM[0] - ACROSS * width) / 2 + column * width for column in range(ACROSS + 1)]
    ys = [(PAGE_MM[1] - DOWN * height) / 2 + row * height for row in range(DOWN + 1)]
    while True:
        pdf.add_page()
        _crop_marks(pdf, xs, ys, label)
        yield from ((x, y) for y in ys[:-1] for x in xs[:-1])


def _crop_marks(pdf: FPDF, xs: list[float], ys: list[float], label: str) -> None:
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    pdf.set_draw_color(0)
    pdf.set_text_color(0)
    pdf.set_line_width(0.15)
    for x in xs:
        pdf.line(x, ys[0] - near, x, ys[0] - far)
        pdf.line(x, ys[-1] + near, x, ys[-1] + far)
    for y in ys:
        pdf.line(xs[0] - near, y, xs[0] - far, y)
        pdf.line(xs[-1] + near, y, xs[-1] + far, y)
    _note(
        pdf,
        xs[0] + 3,
        ys[-1] + far,
        _("Print at actual size. Each card is %(width)s × %(height)s mm.") % _SIZE,
    )
    if label:
        _note(pdf, xs[1] + 3, ys[-1] + far, label)


def _note(pdf: FPDF, x: float, baseline: float, text: str) -> None:
    """Write small print in the margin: as text if the PDF's own font has its letters, or else drawn."""
    if max(text) <= "\xff":
        pdf.set_font("helvetica", size=7)
        pdf.text(x, baseline, text)
        return
    words, per_mm = line(text, PROSE, 64), 24
    picture = Image.new("L", (round(words.width), 4 * per_mm), "white")
    words.draw(ImageDraw.Draw(picture), 0, 3 * per_mm, "black")
    pdf.image(picture, x, baseline - 3, h=4)
