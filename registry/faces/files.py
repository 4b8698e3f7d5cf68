"""Turns sitters into files. Nothing here needs Django, so a batch can be drawn in another process."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from uuid import uuid4

from fpdf import FPDF, ViewerPreferences
from PIL import Image

from registry.faces.card_image import draw_card
from registry.faces.preview import draw_preview
from registry.faces.sitter import Sitter

CARD_MM = (63, 88)
ACROSS = DOWN = 3
_PAGE_MM = (210, 297)
_MARK_GAP, _MARK_LENGTH = 1.5, 4


@dataclass(frozen=True, slots=True)
class Images:
    """One card's images, drawn when first asked for and kept in a folder of their own."""

    sitter: Sitter
    folder: Path
    version: str

    def card(self) -> bytes:
        return self._kept("png") or self._keep("png", _encoded(draw_card(self.sitter), "PNG"))

    def preview(self) -> bytes:
        if kept := self._kept("jpg"):
            return kept
        return self._keep(
            "jpg", _encoded(draw_preview(self.sitter, Image.open(BytesIO(self.card()))), "JPEG")
        )

    def _kept(self, suffix: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return (self.folder / f"{self.version}.{suffix}").read_bytes()
        return None

    def _keep(self, suffix: str, data: bytes) -> bytes:
        # The folder may be cleared at any moment, which only means drawing again.
        with suppress(FileNotFoundError):
            self.folder.mkdir(parents=True, exist_ok=True)
            for file in self.folder.iterdir():
                if not file.name.startswith(self.version):
                    file.unlink(missing_ok=True)
            partial = self.folder / f"{self.version}.{uuid4().hex}"
            partial.write_bytes(data)
            partial.replace(self.folder / f"{self.version}.{suffix}")
        return data


def print_sheets(card_ids: Sequence[str], images: Mapping[str, Images]) -> bytes:
    """A4 pages of cards that touch, so that one cut parts two. Each image is in the file once."""
    jpegs = {
        id: _encoded(Image.open(BytesIO(each.card())).convert("RGB"), "JPEG") for id, each in images.items()
    }
    width, height = CARD_MM
    left, top = (_PAGE_MM[0] - ACROSS * width) / 2, (_PAGE_MM[1] - DOWN * height) / 2
    pdf = FPDF(unit="mm", format=_PAGE_MM)
    pdf.set_title("Ringside cards")
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
    for index, card_id in enumerate(card_ids):
        row, column = divmod(index % (ACROSS * DOWN), ACROSS)
        if row == column == 0:
            pdf.add_page()
            _crop_marks(pdf, left, top)
        pdf.image(BytesIO(jpegs[card_id]), left + column * width, top + row * height, width, height)
    return bytes(pdf.output())


def _crop_marks(pdf: FPDF, left: float, top: float) -> None:
    xs = [left + column * CARD_MM[0] for column in range(ACROSS + 1)]
    ys = [top + row * CARD_MM[1] for row in range(DOWN + 1)]
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    pdf.set_line_width(0.15)
    for x in xs:
        pdf.line(x, ys[0] - near, x, ys[0] - far)
        pdf.line(x, ys[-1] + near, x, ys[-1] + far)
    for y in ys:
        pdf.line(xs[0] - near, y, xs[0] - far, y)
        pdf.line(xs[-1] + near, y, xs[-1] + far, y)
    pdf.set_font("helvetica", size=7)
    pdf.text(left + 3, ys[-1] + far, "Print at actual size. Each card is {} × {} mm.".format(*CARD_MM))


def _encoded(image: Image.Image, file_type: str) -> bytes:
    saved = BytesIO()
    image.save(saved, file_type, quality=90, subsampling=0, compress_level=4, dpi=(300, 300))
    return saved.getvalue()
