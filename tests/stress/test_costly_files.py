"""Small files that cost much to read are refused, and large ones within the limits are read cheaply."""

import io
import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from registry.imports.findings import Options
from registry.imports.reading import records_file
from registry.uploads import decoding
from registry.uploads.protocol import PHOTO_SIZE
from tabular import SMALL_TABLE, UnreadableTable
from tests.support.events import Desk
from tests.support.memory_cap import memory_cap
from tests.support.photos import near, opened
from tests.tabular.helpers import saved, workbook
from tournaments.services import guest_list

pytestmark = pytest.mark.slow

# The parser opens every unclosed `em` again in each paragraph.
REOPENED_TAGS = "".join(
    ["<p>", *(f"<em id={n}>" for n in range(2000)), "<p>x" * 2000, "<table><tr><td>Tam Ostler</table>"]
).encode()


def with_stray_cell(cell, sheets=1):
    book = workbook([["Name"], ["Tam Ostler"]])
    for sheet in [book.active, *(book.create_sheet() for _ in range(sheets - 1))]:
        sheet["A1"], sheet[cell] = "Name", "x"
    return saved(book)


def read_records(data):
    return records_file.read_records(data, Options(), date(2026, 6, 1))


@memory_cap(100)
def test_a_page_of_reopened_tags_is_refused_as_a_guest_list_and_the_next_list_is_read(api, player):
    route = f"/api/v1/tournaments/{Desk(player, start=False).event.pk}/guests/"

    refused = api(player).post(route, {"file": SimpleUploadedFile("list.html", REOPENED_TAGS)}, "multipart")

    assert (refused.status_code, refused.json()["code"]) == (400, "too_large")
    assert "more than 512 MB of memory. Copy just the table" in refused.json()["detail"]
    assert len(api(player).post(route, {"text": "Tam Ostler"}, "json").json()["added"]) == 1


@pytest.mark.parametrize(
    "data",
    [REOPENED_TAGS, with_stray_cell("Z1048576"), with_stray_cell("XFD1048576")],
    ids=["reopened tags", "a cell in the last row", "a cell in the last corner"],
)
@memory_cap(100)
def test_an_import_that_needs_too_much_memory_is_refused(data):
    [error] = read_records(data).findings.errors
    assert "more than 512 MB of memory" in error.reason


@memory_cap(100)
def test_a_sheet_with_a_far_cell_is_read():
    assert guest_list.read_guest_list(with_stray_cell("IV39000")).rows[0].name == "Tam Ostler"


@pytest.mark.parametrize(
    "make",
    [lambda: with_stray_cell("IV39000", sheets=100), lambda: b"<div>" * 300_000],
    ids=["sheets", "nesting"],
)
@memory_cap(100)
def test_a_list_that_needs_too_much_time_is_refused(make, monkeypatch):
    monkeypatch.setattr(guest_list, "SMALL_TABLE", SMALL_TABLE._replace(seconds=1))
    with pytest.raises(UnreadableTable, match="takes more than 1 seconds"):
        guest_list.read_guest_list(make())


@pytest.mark.parametrize("kind", ["CSV", "JSON"])
@memory_cap(100)
def test_a_tenth_of_the_widest_largest_table_is_read_in_little_memory(kind, monkeypatch):
    """The launcher itself takes about 70 MB."""
    monkeypatch.setattr(records_file, "budget_for", lambda data: SMALL_TABLE._replace(megabytes=170))
    row = {"Date": "2019-05-03", "Opponent": "Tam", "Result": "Win"} | {f"c{n}": "ab" for n in range(250)}
    if kind == "CSV":
        count = 6500
        text = "\n".join([",".join(row), *[",".join(row.values())] * count])
    else:
        count = 1600
        text = json.dumps([row] * count)
    assert len(read_records(text.encode()).bouts) == count


def test_a_png_of_sixty_megapixels_is_read_in_little_more_than_its_own_size(monkeypatch):
    monkeypatch.setattr(decoding, "BUDGET", decoding.BUDGET._replace(megabytes=550))
    picture, file = Image.new("RGBA", (9000, 6600), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, 9000, 3300))
    picture.save(file, "PNG", compress_level=1)
    with memory_cap(50):
        photo = opened(decoding.prepare_photo(file.getvalue()))
    assert photo.size == PHOTO_SIZE
    assert near(photo.getpixel((5, 5)), (255, 0, 0))
    assert near(photo.getpixel((975, 1115)), (0, 0, 255))
