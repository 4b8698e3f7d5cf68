"""Lays cards out on A4 pages for printing. The cards touch, so that one cut separates two."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO

from fpdf import FPDF, ViewerPreferences

from registry.card_art.rendering import ImageFiles

CARD_MM = (63, 88)
PAGE_MM = (210, 297)
ACROSS = DOWN = 3
_MARK_GAP, _MARK_LENGTH = 1.5, 4


def print_sheets(card_ids: Sequence[str], images: Mapping[str, ImageFiles]) -> bytes:
    """Return a PDF of these cards, in this order. Each image is in the file only once."""
    jpegs = {id: each.for_print() for id, each in images.items()}
    pdf = FPDF(unit="mm", format=PAGE_MM)
    pdf.set_title("Ringside cards")
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
    for card_id, (x, y) in zip(card_ids, card_places(pdf), strict=False):
        pdf.image(BytesIO(jpegs[card_id]), x, y, *CARD_MM)
    return bytes(pdf.output())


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
    pdf.set_font("helvetica", size=7)
    pdf.text(xs[0] + 3, ys[-1] + far, "Print at actual size. Each card is {} × {} mm.".format(*CARD_MM))
    if label:
        pdf.text(xs[1] + 3, ys[-1] + far, label)
