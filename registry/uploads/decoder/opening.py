"""Opens a picture and finds its pages. The limits are checked before its pixels are decoded."""

import re
from io import BytesIO
from itertools import islice

from PIL import ExifTags, Image, ImageSequence, TiffImagePlugin, UnidentifiedImageError
from pillow_heif import register_heif_opener

from registry.uploads.protocol import MAX_PIXELS, MIN_SIDE, MOST_PAGES, Problem, UnusablePicture

# The formats are listed so that Pillow never hands a file to a rarely used decoder or to Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "BMP")
# The bits of a TIFF's NewSubfileType that mark a thumbnail or a mask.
_NOT_A_PAGE = 0b101
_AVIF_EXIF_ITEM = re.compile(rb"(?<=infe\x02.{7})Exif", re.DOTALL)

register_heif_opener()


def open_picture(data: bytes) -> Image.Image:
    """Return the picture, not yet decoded, at its main page."""
    if data[4:12] in (b"ftypavif", b"ftypavis"):
        # An AVIF says which way is up outside its EXIF, but Pillow will not open one whose EXIF is damaged.
        data = _AVIF_EXIF_ITEM.sub(b"skip", data)
    try:
        picture = Image.open(BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError as error:
        raise UnusablePicture(Problem.NOT_A_PICTURE) from error
    require_few_enough_pixels(picture)
    if min(picture.size) < MIN_SIDE:
        raise UnusablePicture(Problem.TOO_SMALL, f"{picture.width} × {picture.height}")
    return picture


def require_few_enough_pixels(page: Image.Image) -> None:
    if page.width * page.height > MAX_PIXELS:
        raise UnusablePicture(Problem.TOO_MANY_PIXELS)


def page_numbers(picture: Image.Image) -> list[int]:
    """Return the numbers of the frames that are pages, to `seek` to."""
    # A phone's JPEG may hold a preview, a depth map or an HDR gain map as further frames.
    if picture.format == "MPO":
        return [0]
    if isinstance(picture, TiffImagePlugin.TiffImageFile):
        frames = ImageSequence.Iterator(picture)
        pages = (
            frame.tell()
            for frame in frames
            if not picture.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & _NOT_A_PAGE
        )
    else:
        pages = (number for number in range(getattr(picture, "n_frames", 1)))
    numbers = list(islice(pages, MOST_PAGES + 1))
    if len(numbers) > MOST_PAGES:
        raise UnusablePicture(Problem.TOO_MANY_PAGES)
    return numbers or [0]
