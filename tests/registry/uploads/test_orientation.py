"""Pictures are turned upright whatever else is wrong with their EXIF. These call the decoder directly."""

import struct
from io import BytesIO

import pytest
from PIL import Image
from pillow_heif import from_pillow

from registry.uploads.decoder.jobs import convert
from registry.uploads.protocol import Job
from tests.support.photos import near, opened, saved

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

RED, GREEN, BLUE, WHITE = (220, 20, 20), (20, 200, 20), (20, 20, 220), (250, 250, 250)
# The corners as the camera stores them, row by row, when upright they are red, green, blue and white.
STORED = {
    1: (RED, GREEN, BLUE, WHITE),
    2: (GREEN, RED, WHITE, BLUE),
    3: (WHITE, BLUE, GREEN, RED),
    4: (BLUE, WHITE, RED, GREEN),
    5: (RED, BLUE, GREEN, WHITE),
    6: (GREEN, WHITE, RED, BLUE),
    7: (WHITE, GREEN, BLUE, RED),
    8: (BLUE, RED, WHITE, GREEN),
}
# Each is a tag's number, type, count, and value or offset.
DAMAGED_TAGS = {
    "text for a fraction": (0x11A, 2, 4, 0x61626300),
    "a number for text": (0x10F, 11, 1, 0x40404040),
    "a value beyond the end": (0x10F, 2, 500, 60_000),
    "more tags beyond the end": (0x8769, 4, 1, 60_000),
    "a list of tags that holds itself": (0x8825, 4, 1, 8),
    "an unknown type": (0x10E, 99, 1, 0),
}


def stored(orientation):
    corners = Image.new("RGB", (2, 2))
    corners.putdata(STORED[orientation])
    return corners.resize((64, 64), Image.Resampling.NEAREST)


def exif_with(orientation, tag, order=">"):
    tags = {
        0x112: struct.pack(f"{order}HHIH2x", 0x112, 3, 1, orientation),
        tag[0]: struct.pack(f"{order}HHII", *tag),
    }
    start = (b"MM" if order == ">" else b"II") + struct.pack(f"{order}HIH", 42, 8, 2)
    return b"Exif\0\0" + start + b"".join(tags[number] for number in sorted(tags)) + bytes(4)


def is_upright(data):
    for job in Job:
        picture = opened(convert(job, data))
        corners = [picture.getpixel((x, y)) for y in (8, 56) for x in (8, 48)]
        if not all(near(*pair, within=25) for pair in zip(corners, STORED[1], strict=True)):
            return False
    return True


@pytest.mark.parametrize("damage", DAMAGED_TAGS)
@pytest.mark.parametrize("file_type", ["JPEG", "PNG", "WEBP"])
def test_all_eight_orientations_survive_a_damaged_tag(file_type, damage):
    for orientation in STORED:
        for order in "<>":
            exif = exif_with(orientation, DAMAGED_TAGS[damage], order)
            assert is_upright(saved(stored(orientation), file_type, exif=exif)), (orientation, order)


@pytest.mark.parametrize("file_type", ["HEIF", "AVIF", "TIFF"])
@pytest.mark.parametrize("orientation", STORED)
def test_formats_that_turn_themselves_are_turned_once_despite_a_damaged_tag(file_type, orientation):
    exif = Image.Exif()
    exif.update({0x112: orientation, 0x131: "abc"})
    if file_type == "HEIF":
        file = BytesIO()
        from_pillow(stored(orientation)).save(file, exif=exif.tobytes())
        data = file.getvalue()
    else:
        data = saved(stored(orientation), file_type, exif=exif)
    order = "<" if file_type == "TIFF" else ">"
    sound = struct.pack(f"{order}HHI4s", 0x131, 2, 4, b"abc")
    assert data.count(sound) == 1
    for name, tag in DAMAGED_TAGS.items():
        assert is_upright(data.replace(sound, struct.pack(f"{order}HHII", *tag))), name


@pytest.mark.parametrize("file_type", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "exif",
    [
        b"Exif\0\0nonsense",
        b"Exif\0\0MM\0*",
        b"Exif\0\0MM\0*\xff\xff\xff\xff",
        exif_with(77, (0x131, 2, 1, 0)),
    ],
    ids=["no header", "cut short", "no tags", "no such orientation"],
)
def test_a_picture_whose_exif_says_nothing_usable_is_kept_as_it_is(file_type, exif):
    assert is_upright(saved(stored(1), file_type, exif=exif))


def test_an_orientation_in_xmp_counts():
    assert is_upright(saved(stored(6), "JPEG", xmp=b'<rdf:Description tiff:Orientation="6"/>'))
