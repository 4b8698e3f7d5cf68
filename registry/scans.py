"""Photos of documents. Unlike a card's photo they are kept whole, and large enough to read."""

from io import BytesIO

from PIL import Image, ImageOps

from common.errors import Refused
from registry.faces.photos import opened_photo

LONGEST_SIDE = 3000


def prepare_scan(data: bytes) -> bytes:
    """An upright JPEG that any browser shows, without metadata such as where it was taken."""
    try:
        with opened_photo(data) as image:
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Refused as error:
        if error.code != "photo_unreadable":
            raise
        unreadable = "That file cannot be read. Send a PDF, or a JPEG, PNG, WebP, HEIC or AVIF photo."
        raise Refused(unreadable, code="file_unreadable") from error
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    saved = BytesIO()
    paper.save(saved, "JPEG", quality=85)
    return saved.getvalue()
