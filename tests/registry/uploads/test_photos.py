"""An uploaded photo becomes an upright JPEG with no metadata, or is refused."""

import random
import struct
import zlib
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile

from common.errors import Refused
from registry.uploads.decoder.jobs import convert
from registry.uploads.decoding import prepare_photo
from registry.uploads.protocol import MAX_BYTES, PHOTO_SIZE, Job, UnusablePicture
from tests.support.photos import near, opened, saved

RED, BLUE = (220, 20, 20), (20, 20, 220)


def red_over_blue(size=(280, 320)):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0], size[1] // 2))
    return image


def is_red_over_blue(data):
    photo = opened(data)
    top, bottom = (photo.getpixel((x, y)) for x, y in ((5, 5), (5, photo.height - 5)))
    return (photo.format, photo.mode) == ("JPEG", "RGB") and near(top, RED) and near(bottom, BLUE)


def png_claiming(width, height):
    data = bytearray(saved(Image.new("1", (40, 40))))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize("file_type", ["JPEG", "PNG", "WEBP", "AVIF", "GIF", "TIFF", "BMP"])
def test_every_usual_format_gives_the_same_jpeg(file_type):
    assert is_red_over_blue(prepare_photo(saved(red_over_blue(), file_type)))


def test_a_heic_from_a_phone_held_sideways_comes_out_upright():
    assert is_red_over_blue(prepare_photo(Path(__file__).with_name("sideways.heic").read_bytes()))


@pytest.mark.parametrize("file_type", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
def test_a_photo_is_turned_upright(file_type):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways = red_over_blue().transpose(Image.Transpose.ROTATE_90)
    assert is_red_over_blue(prepare_photo(saved(sideways, file_type, exif=exif)))


def test_nothing_about_where_or_how_it_was_taken_survives():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "SECRET"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "SECRET"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(red_over_blue(), "JPEG", exif=exif, comment="SECRET", xmp=b"SECRET", icc_profile=profile)
    assert data.count(b"SECRET") == 4
    prepared = prepare_photo(data)
    assert b"SECRET" not in prepared
    assert [marker for marker, _ in opened(prepared).applist] == ["APP0"]


def test_colours_are_converted_by_the_photos_own_profile():
    swapped = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    red, blue = swapped.index(b"rXYZ"), swapped.index(b"bXYZ")
    swapped[red], swapped[blue] = swapped[blue], swapped[red]
    assert is_red_over_blue(prepare_photo(saved(red_over_blue().rotate(180), icc_profile=bytes(swapped))))


def test_cmyk_and_a_broken_profile_are_read():
    assert is_red_over_blue(prepare_photo(saved(red_over_blue().convert("CMYK"), "JPEG")))
    assert is_red_over_blue(prepare_photo(saved(red_over_blue(), "JPEG", icc_profile=b"nonsense")))


def test_sixteen_bit_grey_keeps_its_tone_and_a_cut_out_gets_a_dark_ground():
    grey = prepare_photo(saved(Image.new("I;16", (70, 80), 0x8000)))
    clear = prepare_photo(saved(Image.new("RGBA", (70, 80), (255, 0, 255, 0))))
    assert near(opened(grey).getpixel((9, 9)), (128, 128, 128))
    assert near(opened(clear).getpixel((9, 9)), (35, 35, 43))


@pytest.mark.parametrize(("size", "cropped"), [((3000, 2000), PHOTO_SIZE), ((70, 400), (70, 80))])
def test_a_photo_is_cropped_to_shape_and_never_enlarged(size, cropped):
    assert opened(prepare_photo(saved(red_over_blue(size), "JPEG"))).size == cropped


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: bytes(MAX_BYTES + 1), "larger than 20 MB"),
        (lambda: png_claiming(10_000, 6_001), "more than 60 megapixels"),
        (lambda: png_claiming(10_000, 10_000), "more than 60 megapixels"),
        (lambda: png_claiming(60_000, 60_000), "more than 60 megapixels"),
        (lambda: png_claiming(400, 8), "only 400 × 8 pixels"),
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.7", "not a photo"),
        (lambda: b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 99 99\n", "not a photo"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_what_is_past_a_limit_or_no_photo_is_refused_before_decoding(data, cause, monkeypatch):
    upload = data()
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("it was decoded"))
    with pytest.raises(Refused, match=cause):
        prepare_photo(upload)
    # In this process, where decoding can be noticed.
    with pytest.raises(UnusablePicture):
        convert(Job.PHOTO, upload)


def test_a_photo_cut_short_is_refused():
    with pytest.raises(Refused, match="cut short"):
        prepare_photo(saved(red_over_blue(), "JPEG")[:-600])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("file_type", ["JPEG", "PNG", "WEBP", "AVIF", "GIF", "TIFF"])
def test_a_damaged_file_is_read_or_refused_and_never_crashes(file_type):
    exif, dice, refused = Image.Exif(), random.Random(7), 0
    exif[ExifTags.Base.Orientation] = 6
    clean = saved(red_over_blue((70, 80)), file_type, exif=exif)
    for _ in range(40):
        damaged = bytearray(clean)
        for _ in range(3):
            damaged[dice.randrange(min(len(clean), 300))] = dice.randrange(256)
        try:
            assert opened(convert(Job.PHOTO, bytes(damaged))).format == "JPEG"
        except UnusablePicture:
            refused += 1
    assert refused
