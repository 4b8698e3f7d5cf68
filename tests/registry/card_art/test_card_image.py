"""The card as an image: its frame, QR code and text."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
import segno
from PIL import Image, ImageChops, ImageColor, features

from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import reference_fighter
from games.trading.enums import CardType, Discipline, Tier
from registry.card_art import painting, text_layout
from registry.card_art.card_face import face_of
from registry.card_art.card_image import draw_card
from registry.card_art.inputs import ImageInputs
from registry.card_art.pictograms.drawings import drawing_names
from registry.card_art.pictograms.raster import pictogram
from registry.card_art.text_layout import DISPLAY, capitals, drawable, headline, line
from tests.support import leave_out
from tests.support.photos import near

ADDRESS = "https://ringside.example/cards/fighter-12/"
LONG_NAME = "Nguyễn Trần Maria da Conceição Albuquerque de Vasconcelos e Żółć Wolfeschlegelsteinhausen"


@pytest.fixture
def only_packaged_fonts(monkeypatch):
    monkeypatch.setattr(text_layout, "_installed_fonts", list)


def inputs_for(card, **fields):
    return replace(ImageInputs(face_of(card), card.name, ADDRESS), **fields)


def ink(text):
    return bytes(text.font.getmask(text.text))


@pytest.mark.parametrize("card_type", CardType)
def test_each_type_of_card_is_drawn_with_a_qr_code_to_its_proof(card_type):
    card = next(card for card in catalogue().values() if card.type is card_type)
    image = draw_card(inputs_for(card))
    assert image.size == (750, 1050)
    modules = segno.make_qr(ADDRESS, error="l").matrix
    corner = image.crop((545, 810, 690, 955)).convert("L").point(lambda level: 255 * (level < 128))
    code = corner.crop(corner.getbbox()).resize((len(modules),) * 2, Image.Resampling.NEAREST)
    assert [bool(level) for level in code.tobytes()] == [bool(dark) for dark in b"".join(modules)]


@pytest.mark.parametrize("tier", Tier)
def test_each_tier_has_the_frame_colour_that_it_has_on_the_page(tier, settings):
    tokens = Path(settings.STATICFILES_DIRS[0], "css", "tokens.css").read_text()
    colour = re.search(rf"--{tier.replace('_', '-')}: (#\w+)", tokens)[1]
    image = draw_card(inputs_for(reference_fighter(Discipline.JUDO, tier)))
    assert painting.ACCENTS[tier] == colour
    assert near(image.getpixel((337, 2)), ImageColor.getrgb(colour))


def test_every_drawing_fills_its_frame():
    for name in drawing_names():
        left, top, right, bottom = pictogram(name, (50, 40), (25, 0, 40), "white").getbbox()
        assert right - left >= 35 or bottom - top >= 28, name


@pytest.mark.parametrize("name", ["Al", "Zoë Ångström", "Ярослава Щербакова-Йылдыз", LONG_NAME, "W" * 30])
def test_a_name_fits_whole(name):
    rows = headline(capitals(name), 104, 646)
    assert all(row.width <= 646 for row in rows)
    assert "".join(row.text for row in rows).replace(" ", "") == name.upper().replace(" ", "")


def test_the_longest_text_that_a_profile_allows_stays_inside_the_margins():
    card = reference_fighter(Discipline.BOXING, Tier.PROSPECT)
    wide = "W" * 120
    texts = {"name": wide, "native_name": wide, "nickname": wide[:60], "details": (wide, wide, wide)}
    crowded = draw_card(inputs_for(card, **texts, record="1000–1000–100 (100 NC)"))
    margin = (704, 700, 750, 980)
    plain = draw_card(inputs_for(card))
    assert ImageChops.difference(crowded.crop(margin), plain.crop(margin)).getbbox(alpha_only=False) is None


@pytest.mark.parametrize("text", ["ЖЩҚЎ", "ỄŻØİ", "กขคฆ"])
def test_thai_cyrillic_and_accented_letters_each_have_their_own_shape(text, only_packaged_fonts):
    if not features.check("raqm"):
        leave_out("Pillow cannot shape text without FriBiDi")
    font = line(drawable(text), DISPLAY, 40).font
    assert len({ink(text_layout.Line(letter, font)) for letter in text + "\U000f0000"}) == 5


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("髙森 蓮", ""),
        ("မင်းသွေး", ""),
        ("Storm 🔥👊🏽", "Storm"),
        ("Zoe\u0308\u202e\n Lund", "Zoë Lund"),
        ("Ｋｅｎ", "Ken"),
    ],
)
def test_what_no_font_has_is_left_out_and_never_drawn_as_boxes(text, drawn, only_packaged_fonts):
    assert drawable(text) == drawn


def test_thai_is_left_out_where_pillow_cannot_shape_it(monkeypatch):
    monkeypatch.setattr(features, "check", lambda feature: False)
    assert (drawable("น้ำ"), drawable("Буря")) == ("", "Буря")
