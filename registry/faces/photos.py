"""Turns whatever a phone or camera saved into the JPEG that a card shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from common.errors import Refused

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 60_000_000
MIN_SIDE = 32
SIZE = (980, 1120)
# Named, so that Pillow never hands a file to a rarely used decoder or to Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "BMP")
# Faces are nearer the top of a photo than the bottom.
_KEEP = (0.5, 0.15)
_BACKDROP = "#23232b"
_TOO_MANY_PIXELS = f"That photo has more than {MAX_PIXELS // 1_000_000} megapixels. Send a smaller copy."

register_heif_opener()


def prepare_photo(data: bytes) -> bytes:
    """An upright, cropped, sRGB JPEG with no metadata. The limits are checked before anything is decoded."""
    if len(data) > MAX_BYTES:
        raise Refused(
            f"That photo is larger than {MAX_BYTES // 2**20} MB. Send a smaller copy.", code="photo_too_large"
        )
    with opened_photo(data) as image:
        image.draft(None, (max(SIZE), max(SIZE)))
        ImageOps.exif_transpose(image, in_place=True)
        photo = _in_srgb(_cropped(_eight_bit(image)), image.info.get("icc_profile"))
    photo.info.clear()
    saved = BytesIO()
    photo.save(saved, "JPEG", quality=88, optimize=True)
    return saved.getvalue()


@contextmanager
def opened_photo(data: bytes) -> Iterator[Image.Image]:
    """Pillow decodes lazily, so damage that shows while the image is being used is refused too."""
    try:
        yield _open(data)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refused(
            "That photo is damaged or cut short. Save it again, or send another.", code="photo_unreadable"
        ) from error


def _open(data: bytes) -> Image.Image:
    try:
        image = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise Refused(_TOO_MANY_PIXELS, code="photo_too_large") from error
    except UnidentifiedImageError as error:
        cause = "That file is not a photo" if data else "That file is empty"
        raise Refused(
            f"{cause}. Send a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF or BMP.", code="photo_unreadable"
        ) from error
    if image.width * image.height > MAX_PIXELS:
        raise Refused(_TOO_MANY_PIXELS, code="photo_too_large")
    if min(image.size) < MIN_SIDE:
        raise Refused(
            f"That photo is only {image.width} × {image.height} pixels. Send a larger copy.",
            code="photo_too_small",
        )
    return image


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip nearly all of it to white.
        return image.convert("I").point(lambda value: value / 256).convert("L")
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        flat = Image.new("RGB", image.size, _BACKDROP)
        flat.paste(clear, mask=clear)
        return flat
    return image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")


def _cropped(image: Image.Image) -> Image.Image:
    scale = min(1, image.width / SIZE[0], image.height / SIZE[1])
    size = (round(SIZE[0] * scale), round(SIZE[1] * scale))
    return ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=_KEEP)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        try:
            source, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, srgb, outputMode="RGB") or image
        except (OSError, ImageCms.PyCMSError):
            pass  # A broken profile is no reason to refuse a photo that every viewer shows.
    return image.convert("RGB")
