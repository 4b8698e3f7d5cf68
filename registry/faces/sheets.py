"""Where cards go on a printed A4 page. They touch, so that one cut parts two."""

from collections.abc import Iterator

from fpdf import FPDF

CARD_MM = (63, 88)
PAGE_MM = (210, 297)
ACROSS = DOWN = 3
_MARK_GAP, _MARK_LENGTH = 1.5, 4


def card_places(pdf: FPDF, label: str = "") -> Iterator[tuple[float, float]]:
    """The top left corner of each next card, beginning a page with crop marks whenever one is needed."""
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
