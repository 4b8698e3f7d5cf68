"""Evidence shows all that was sent. Every picture here is drawn by the test."""

import struct

import pytest
from django.core.files.base import ContentFile
from PIL import ExifTags, Image, PdfParser
from pillow_heif import from_pillow

from common.errors import Refused
from registry.services.evidence import file_evidence
from registry.uploads.decoder.jobs import convert
from registry.uploads.decoding import prepare_photo
from registry.uploads.protocol import Job
from tests.support.photos import near, opened, saved

COLOURS = RED, GREEN, BLUE = (220, 20, 20), (20, 200, 20), (20, 20, 220)


def pages_of(data):
    proof = file_evidence(ContentFile(data))
    if proof.content_type == "image/jpeg":
        return [opened(proof.data)]
    assert proof.content_type == "application/pdf"
    pdf = PdfParser.PdfParser(buf=proof.data)
    pictures = (pdf.read_indirect(page)[b"Resources"][b"XObject"][b"image"] for page in pdf.pages)
    return [opened(pdf.read_indirect(picture).buf) for picture in pictures]


def several(pages, file_type, **options):
    if file_type != "HEIF":
        return saved(pages[0], file_type, save_all=True, append_images=pages[1:], **options)
    heif = from_pillow(pages[0])
    for page in pages[1:]:
        heif.add_from_pillow(page)
    file = ContentFile(b"")
    heif.save(file, **options)
    return file.file.getvalue()


def written(mode, paper, ink):
    """Return a page whose top half is ink."""
    page = Image.new(mode, (64, 64), paper)
    for x in range(64):
        for y in range(32):
            page.putpixel((x, y), ink)
    return page


def ink_and_paper(page):
    return tuple(page.convert("L").getpixel((32, y)) for y in (8, 56))


@pytest.mark.parametrize(
    ("mode", "paper", "ink", "file_type"),
    [
        ("I;16", 60_000, 9_000, "PNG"),
        ("I;16B", 60_000, 9_000, "TIFF"),
        ("I;16", 4_000, 600, "PNG"),
        ("I", 2_000_000_000, 300_000_000, "TIFF"),
        ("I", 240, 30, "TIFF"),
        ("F", 0.95, 0.1, "TIFF"),
        ("F", 1.4, -0.2, "TIFF"),
        ("F", 60_000.0, 9_000.0, "TIFF"),
        ("F", 0.95, float("nan"), "TIFF"),
        ("CMYK", (0, 0, 0, 10), (0, 0, 0, 230), "JPEG"),
        ("LAB", (245, 128, 128), (20, 128, 128), "TIFF"),
        ("P", (250, 250, 250), (20, 20, 20), "GIF"),
        ("1", 1, 0, "TIFF"),
    ],
)
def test_ink_stays_dark_and_paper_light_at_any_depth_of_colour(mode, paper, ink, file_type):
    data = saved(written(mode, paper, ink), file_type)
    for job in Job:
        dark, light = ink_and_paper(opened(convert(job, data)))
        assert dark < 70
        assert light > 200


@pytest.mark.parametrize(
    ("mode", "clear", "ink"),
    [
        ("RGBA", (0, 0, 0, 0), (0, 0, 0, 255)),
        ("RGBA", (0, 0, 0, 0), (255, 255, 255, 255)),
        ("LA", (255, 0), (255, 255)),
        ("P", (0, 0, 0, 0), (255, 255, 255, 255)),
    ],
)
def test_writing_on_a_transparent_ground_can_be_read_whatever_its_colour(mode, clear, ink):
    drawing = written("RGBA", clear, ink).quantize() if mode == "P" else written(mode, clear, ink)
    [page] = pages_of(saved(drawing))
    writing, ground = ink_and_paper(page)
    assert abs(writing - ground) > 100


def test_a_fine_line_in_a_large_black_and_white_scan_is_not_lost():
    scan = Image.new("1", (6000, 4000), 1)
    for x in (1000, 2001):
        scan.paste(0, (x, 0, x + 1, 4000))
    [page] = pages_of(saved(scan, "TIFF", compression="group4"))
    assert page.size == (3000, 2000)
    assert all(page.convert("L").crop((x - 3, 0, x + 3, 9)).getextrema()[0] < 180 for x in (500, 1000))


def test_a_long_screenshot_is_not_narrowed_until_it_cannot_be_read():
    [page] = pages_of(saved(Image.new("L", (400, 9000), 200)))
    assert page.size == (400, 9000)


@pytest.mark.parametrize(
    ("file_type", "options"),
    [("TIFF", {}), ("HEIF", {"primary_index": 1}), ("GIF", {}), ("PNG", {}), ("WEBP", {}), ("AVIF", {})],
)
def test_every_page_is_kept_in_order(file_type, options):
    pages = pages_of(
        several([Image.new("RGB", (64, 80), colour) for colour in COLOURS], file_type, **options)
    )
    assert len(pages) == 3
    assert all(near(page.getpixel((9, 9)), colour) for page, colour in zip(pages, COLOURS, strict=True))


def test_each_page_has_its_own_size_depth_and_way_up():
    sideways = written("L", 250, 10).resize((64, 128)).transpose(Image.Transpose.ROTATE_90)
    sideways.encoderinfo = {"tiffinfo": {ExifTags.Base.Orientation: 6}}
    pages = pages_of(several([written("1", 1, 0), written("I;16", 60_000, 900), sideways], "TIFF"))
    assert [page.size for page in pages] == [(64, 64), (64, 64), (64, 128)]
    assert [page.convert("L").getpixel((60, 8)) < 50 for page in pages] == [True] * 3


def test_the_previews_that_cameras_and_scanners_add_are_not_pages():
    picture, preview = Image.new("RGB", (64, 80), RED), Image.new("RGB", (32, 40), RED)
    assert len(pages_of(several([picture, preview], "MPO"))) == 1
    preview = preview.copy()
    preview.encoderinfo = {"tiffinfo": {ExifTags.Base.NewSubfileType: 1}}
    assert len(pages_of(several([picture, preview], "TIFF"))) == 1


def test_twenty_pages_are_kept_and_more_are_refused():
    pages = [Image.new("L", (40, 40), shade) for shade in range(21)]
    assert len(pages_of(several(pages[:20], "TIFF"))) == 20
    with pytest.raises(Refused, match="more than 20 pages") as refusal:
        pages_of(several(pages, "TIFF"))
    assert refusal.value.code == "file_too_large"


@pytest.mark.parametrize("share", [0.5, 0.52, 0.9])
def test_a_file_cut_short_after_its_first_page_is_refused_rather_than_shortened(share):
    data = several([Image.new("L", (64, 64), 200)] * 2, "TIFF")
    with pytest.raises(Refused, match="cannot be read"):
        pages_of(data[: int(len(data) * share)])


def test_a_later_page_past_the_pixel_limit_is_refused():
    pages = [Image.new("1", (40, 40)), Image.new("1", (8000, 7501))]
    with pytest.raises(Refused, match="60 megapixels"):
        pages_of(several(pages, "TIFF", compression="group4"))


def test_a_rotated_photo_with_a_malformed_tag_is_turned_upright():
    # The resolution is text, where a fraction belongs.
    tags = struct.pack(">HHIH2x", 0x112, 3, 1, 6) + struct.pack(">HHI4s", 0x11A, 2, 4, b"abc")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IH", 8, 2) + tags + bytes(4)
    data = saved(written("L", 250, 10).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, dpi=(72, 72))
    for picture in (*pages_of(data), opened(prepare_photo(data))):
        dark, light = ink_and_paper(picture)
        assert dark < 50 < 200 < light
