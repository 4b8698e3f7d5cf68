"""Converts any depth and kind of colour to the eight-bit sRGB that a JPEG holds."""

from io import BytesIO
from typing import cast

from PIL import Image, ImageCms, ImageMath

_FAR_FROM_INFINITE = 1e30


def is_deep_grey(picture: Image.Image) -> bool:
    return picture.mode.startswith(("I", "F"))


def to_eight_bits(picture: Image.Image) -> Image.Image:
    """Return the picture as L, RGB or CMYK, or as RGBA if any of it may be transparent."""
    if is_deep_grey(picture):
        return _scaled_grey(picture)
    if picture.has_transparency_data:
        return picture if picture.mode == "RGBA" else picture.convert("RGBA")
    if picture.mode == "1":
        return picture.convert("L")
    return picture if picture.mode in ("RGB", "CMYK", "L") else picture.convert("RGB")


def _scaled_grey(picture: Image.Image) -> Image.Image:
    """Scale deep grey to eight bits. Pillow's `convert` would clip nearly all of it to white or black."""
    grey = picture.convert("F")
    if picture.mode == "F":
        grey.paste(0, mask=_not_numbers(grey))
    darkest, lightest = cast(tuple[float, float], grey.getextrema())
    # The file does not say what white is. It is a usual value unless that would leave the picture dark,
    # as when a scanner puts 12 bits in 16.
    white = next((usual for usual in (1, 255, 65_535) if usual / 5 < lightest <= usual), lightest)
    black = min(darkest, 0)
    scale = 255 / ((white - black) or 1)
    return grey.point(lambda value: (value - black) * scale).convert("L")


def _not_numbers(grey: Image.Image) -> Image.Image:
    mask: Image.Image = ImageMath.lambda_eval(
        lambda given: given["convert"]((1 - (abs(given["grey"]) < _FAR_FROM_INFINITE)) * 255, "L"), grey=grey
    )
    return mask


def on_background(picture: Image.Image, colour: str) -> Image.Image:
    """Return the picture with this colour wherever it was transparent."""
    if picture.mode != "RGBA":
        return picture
    flat = Image.new("RGB", picture.size, colour)
    flat.paste(picture, mask=picture)
    return flat


def in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Return a copy in sRGB, converted by the picture's colour profile, with no metadata."""
    converted = None
    if profile:
        try:
            source, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, source, srgb, outputMode="RGB")
        except (OSError, TypeError, ImageCms.PyCMSError):
            pass  # A broken profile is no reason to refuse a picture that every viewer shows.
    converted = converted or picture.convert("RGB")
    converted.info = {}
    return converted
