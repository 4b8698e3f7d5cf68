"""Draws a card's image files and stores them on disk.

Nothing here needs the database, so a batch can be drawn in another process.
"""

from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from PIL import Image

from games.translation import cached_by_language
from registry.card_art.back_image import draw_back, draw_common_back
from registry.card_art.card_back import CardBack
from registry.card_art.card_image import draw_card
from registry.card_art.inputs import ImageInputs
from registry.card_art.link_preview import draw_preview


@dataclass(frozen=True, slots=True)
class ImageFiles:
    """One card's images, drawn when first asked for and kept in a folder of their own."""

    inputs: ImageInputs
    folder: Path
    version: str
    """The language, a full stop and a hash. Each language keeps one version on disk."""

    def card(self) -> bytes:
        """Return the card as a PNG."""
        return self.kept("png") or self._keep("png", encoded(draw_card(self.inputs), "PNG"))

    def preview(self) -> bytes:
        """Return the JPEG that is shown when the card's link is shared."""
        if kept := self.kept("jpg"):
            return kept
        return self._keep("jpg", encoded(draw_preview(self.inputs, Image.open(BytesIO(self.card()))), "JPEG"))

    def for_print(self) -> bytes:
        """Return the card as a JPEG with square corners."""
        return encoded(Image.open(BytesIO(self.card())).convert("RGB"), "JPEG")

    def kept(self, suffix: str) -> bytes | None:
        """Return the image with this suffix if it has been drawn already."""
        with suppress(OSError):
            return (self.folder / f"{self.version}.{suffix}").read_bytes()
        return None

    def _keep(self, suffix: str, data: bytes) -> bytes:
        partial = self.folder / f"{self.version}.{uuid4().hex}"
        # The folder may be cleared at any moment, or the disk be full, which only means drawing again.
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            for file in self.folder.glob(f"{self.version.partition('.')[0]}.*"):
                if not file.name.startswith(self.version):
                    file.unlink(missing_ok=True)
            try:
                partial.write_bytes(data)
                partial.replace(self.folder / f"{self.version}.{suffix}")
            finally:
                partial.unlink(missing_ok=True)
        return data


class BackImage(NamedTuple):
    """One card's back. It is never kept on disk, since it names opponents, who may withdraw."""

    front: ImageInputs
    back: CardBack | None
    """This is None for a card of the catalogue, which has the common back."""

    def png(self) -> bytes:
        return encoded(self.drawn(), "PNG")

    def for_print(self) -> bytes:
        """Return the back as a JPEG with square corners."""
        return encoded(self.drawn().convert("RGB"), "JPEG") if self.back else _common_back_for_print()

    def drawn(self) -> Image.Image:
        return draw_back(self.front, self.back) if self.back else draw_common_back()


@cached_by_language()
def _common_back_for_print() -> bytes:
    return encoded(draw_common_back().convert("RGB"), "JPEG")


def encoded(image: Image.Image, file_type: str) -> bytes:
    saved = BytesIO()
    image.save(saved, file_type, quality=90, subsampling=0, compress_level=4, dpi=(300, 300))
    return saved.getvalue()
