"""The PDF sheets on which cards are printed."""

import re
import zlib

import pytest

from common.errors import Refused
from registry.card_art.printing import cards_pdf

POINTS_A_MM = 72 / 25.4


def pages_of(pdf):
    streams = re.findall(rb"/FlateDecode\s+/Length \d+\s*>>\s*stream\n(.*?)\nendstream", pdf, re.DOTALL)
    return [zlib.decompress(stream).decode("latin-1") for stream in streams]


def test_cards_print_nine_to_a_page_at_63_by_88_mm_with_crop_marks(mara):
    pdf = cards_pdf([mara.fighter_card_id] + ["jab"] * 10)
    pages = pages_of(pdf)
    placed = [re.findall(r"([\d.]+) 0 0 ([\d.]+) [\d.]+ [\d.]+ cm /I\d+ Do", page) for page in pages]
    assert [len(page) for page in placed] == [9, 2]
    assert {tuple(round(float(side) / POINTS_A_MM, 1) for side in card) for card in placed[0]} == {(63, 88)}
    assert [page.count(" l S") for page in pages] == [16, 16]
    assert pdf.count(b"/Subtype /Image") == 2


def test_each_back_lands_behind_its_front_when_the_sheet_is_turned(mara):
    pages = pages_of(cards_pdf(["jab"] * 8 + [mara.fighter_card_id, "cross"], backs=True))
    fronts, backs, last_front, last_back = (
        [
            (round(float(x) / POINTS_A_MM, 1), y, image)
            for x, y, image in re.findall(r"([\d.]+) ([\d.]+) cm /I(\d+) Do", page)
        ]
        for page in pages
    )
    for front, back in zip(fronts + last_front, backs + last_back, strict=True):
        assert (front[0] + 63 + back[0], front[1]) == (210, back[1])
    assert [image == last_back[0][2] for _, _, image in backs] == [True] * 8 + [False]


def test_backs_are_printed_only_when_asked_for_in_plain_words(client, db):
    assert len(pages_of(client.get("/cards/jab/print.pdf?backs=true").content)) == 2
    assert client.get("/cards/jab/print.pdf?backs=maybe").status_code == 400


@pytest.mark.parametrize(("ids", "cause"), [([], "no cards"), (["jab", "fighter-0"], "printed: fighter-0")])
def test_printing_names_what_cannot_be_printed(db, ids, cause):
    with pytest.raises(Refused, match=cause):
        cards_pdf(ids)


@pytest.mark.parametrize("copies", ["0", "-1", "91", "nine", "9" * 5000])
def test_an_impossible_number_of_copies_is_refused(client, db, copies):
    response = client.get("/cards/jab/print.pdf", {"copies": copies})
    assert response.status_code == 400
    assert "from 1 to 90" in response.text


def test_a_full_sheet_of_one_card_is_served(client, db):
    (page,) = pages_of(client.get("/cards/jab/print.pdf?copies=9").content)
    assert page.count(" Do") == 9
