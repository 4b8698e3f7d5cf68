"""Turns a picture upright, even if the rest of its EXIF is damaged.

Pillow's `exif_transpose` will not do: it stops reading at the first tag that points outside the data, and
fails when it writes a malformed one back.
"""

import struct
from contextlib import suppress

from PIL import ExifTags, Image

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TURNED_AS_THEY_LOAD = ("HEIF", "TIFF")
# EXIF's numbers for the types of whole number, and how `struct` reads a tag's four bytes as each.
_WHOLE_NUMBERS = {1: "B3x", 3: "H2x", 4: "I", 8: "h2x", 9: "i"}


def upright(page: Image.Image, source: Image.Image) -> Image.Image:
    """Return a page the right way up, which the loaded picture that it was made from knows."""
    if source.format in _TURNED_AS_THEY_LOAD:
        return page
    turn = _TURNS.get(_in_exif(source.info.get("exif", b"")) or _elsewhere(source))
    return page if turn is None else page.transpose(turn)


def _in_exif(exif: bytes) -> int:
    """Return the orientation from EXIF's first list of tags, or 0. No other tag's value is read."""
    exif = exif.removeprefix(b"Exif\0\0")
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, start)
        for number in range(count):
            tag, kind, _, value = struct.unpack_from(f"{order}HHI4s", exif, start + 2 + 12 * number)
            if tag == ExifTags.Base.Orientation and kind in _WHOLE_NUMBERS:
                return int(struct.unpack(order + _WHOLE_NUMBERS[kind], value)[0])
    return 0


def _elsewhere(picture: Image.Image) -> int:
    """Return the orientation that Pillow finds, as in XMP or a PNG's text, or 0."""
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 0))
    except (SyntaxError, ValueError, TypeError, OverflowError, struct.error):
        return 0
