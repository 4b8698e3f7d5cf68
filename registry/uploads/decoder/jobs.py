"""Does the decoder's two jobs: preparing a card's photo, and preparing a scan of a document."""

from io import BytesIO

from PIL import Image, ImageOps, ImageStat

from registry.uploads.decoder.colour import in_srgb, is_deep_grey, on_background, to_eight_bits
from registry.uploads.decoder.opening import open_picture, page_numbers, require_few_enough_pixels
from registry.uploads.decoder.orientation import upright
from registry.uploads.protocol import PHOTO_SIZE, Job, Problem, UnusablePicture

# Faces are nearer the top of a photo than the bottom.
_CROP_CENTRE = (0.5, 0.15)
_BACKDROP = "#23232b"
_LONG_SIDE = 3000
# A long screenshot or receipt would be too narrow to read if only its long side counted.
_SHORT_SIDE = 1500
_STRIP_ROWS = 256
_LONGEST_JPEG = 65_500
_PDF_PAGE_INCHES = 8.27


def convert(job: Job, data: bytes) -> bytes:
    """Return the file to keep for an upload, or raise `UnusablePicture`."""
    try:
        picture = open_picture(data)
        return _photo(picture) if job is Job.PHOTO else _scan(picture)
    except (UnusablePicture, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise UnusablePicture(Problem.TOO_MANY_PIXELS) from error
    except Exception as error:
        # Pillow decodes lazily, and a damaged file can raise almost anything at any step.
        raise UnusablePicture(Problem.DAMAGED) from error


def _loaded(picture: Image.Image) -> Image.Image:
    """Return the current page upright and in eight bits, and halved if neither job needs all its pixels."""
    picture.load()
    short, long = sorted(picture.size)
    is_huge = long >= 2 * _LONG_SIDE and short >= 2 * _SHORT_SIDE
    return upright(to_eight_bits(_halved(picture) if is_huge else picture), picture)


def _halved(picture: Image.Image) -> Image.Image:
    """Return the picture at half its size. It goes strip by strip, since each step makes a copy."""
    half = None
    for top in range(0, picture.height, _STRIP_ROWS):
        strip = picture.crop((0, top, picture.width, min(top + _STRIP_ROWS, picture.height)))
        strip = (strip.convert("F") if is_deep_grey(strip) else to_eight_bits(strip)).reduce(2)
        half = half or Image.new(strip.mode, (strip.width, (picture.height + 1) // 2))
        half.paste(strip, (0, top // 2))
    return half or picture


def _photo(picture: Image.Image) -> bytes:
    """Return an upright, cropped, sRGB JPEG with no metadata."""
    picture.draft(None, (max(PHOTO_SIZE), max(PHOTO_SIZE)))
    photo = on_background(_loaded(picture), _BACKDROP)
    scale = min(1, photo.width / PHOTO_SIZE[0], photo.height / PHOTO_SIZE[1])
    size = (round(PHOTO_SIZE[0] * scale), round(PHOTO_SIZE[1] * scale))
    photo = ImageOps.fit(photo, size, Image.Resampling.LANCZOS, centering=_CROP_CENTRE)
    saved = BytesIO()
    in_srgb(photo, picture.info.get("icc_profile")).save(saved, "JPEG", quality=88, optimize=True)
    return saved.getvalue()


def _scan(picture: Image.Image) -> bytes:
    """Return the whole picture with no metadata: a JPEG of one page, or a PDF of several."""
    numbers, saved = page_numbers(picture), BytesIO()
    for number in numbers:
        picture.seek(number)
        page = _page(picture)
        if len(numbers) == 1:
            page.save(saved, "JPEG", quality=85)
        else:
            # Pages are appended one by one, so that only one is in memory at a time.
            dots_an_inch = min(page.size) / _PDF_PAGE_INCHES
            page.save(saved, "PDF", append=number != numbers[0], resolution=dots_an_inch, quality=85)
    return saved.getvalue()


def _page(picture: Image.Image) -> Image.Image:
    require_few_enough_pixels(picture)
    page = _loaded(picture)
    page = on_background(page, _paper_for(page))
    short, long = sorted(page.size)
    side = min(max(_LONG_SIDE, long * _SHORT_SIDE // short), _LONGEST_JPEG)
    if long > side:
        size = (max(1, round(page.width * side / long)), max(1, round(page.height * side / long)))
        page = page.resize(size, Image.Resampling.LANCZOS)
    return in_srgb(page, picture.info.get("icc_profile"))


def _paper_for(page: Image.Image) -> str:
    """Return white, or if what is drawn is pale, a grey on which both white and black can be read."""
    if page.mode != "RGBA":
        return "white"
    drawn = ImageStat.Stat(page.convert("L"), page.getchannel("A"))
    return "#808080" if drawn.count[0] and drawn.mean[0] > 180 else "white"
