"""Photos of documents. Unlike a card's photo they are kept whole, and large enough to read."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from common.errors import Refused
from registry.faces.photos import MAX_PIXELS

LONGEST_SIDE = 3000
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")


def prepare_scan(data: bytes) -> bytes:
    """An upright JPEG that any browser shows, without metadata such as where it was taken."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        limit = f"That photo has more than {MAX_PIXELS // 1_000_000} megapixels. Send a smaller copy."
        raise Refused(limit, code="file_too_large") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        unreadable = "That file cannot be read. Send a PDF, or a JPEG, PNG, WebP, HEIC or AVIF photo."
        raise Refused(unreadable, code="file_unreadable") from None
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    saved = BytesIO()
    paper.save(saved, "JPEG", quality=85)
    return saved.getvalue()
