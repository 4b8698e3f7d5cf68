"""The card as HTML, and the pictogram that each card gets."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.template import Context, Template
from selectolax.lexbor import LexborHTMLParser

from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.enums import Weapon, Zone
from games.trading.text.card_text import card_text
from registry.card_art.pictograms.choice import drawing_for
from registry.card_art.pictograms.drawings import drawing_names

EVERY_CARD = [*catalogue().values(), *basic_moves()]


def render(tag, **context):
    return LexborHTMLParser(Template("{% load card_faces %}{% " + tag + " %}").render(Context(context))).body


def test_every_card_shows_its_name_tier_and_text_in_phrasing_elements_without_the_database():
    for card in EVERY_CARD:
        html = render("card card", card=card)
        assert html.css_first(".card-name").text() == card.name
        assert html.css_first(".card-rank").text() == card.tier.label
        if card.type != "fighter":
            assert html.css_first(".card-text").text() == " ".join(card_text(card))
        assert {node.tag for node in html.css("body *")} <= {"span", "b", "i", "small", "svg", "use"}


def test_a_fighter_shows_six_stats_a_record_and_a_photo():
    card = catalogue()["house-judo"]
    html = render("card card photo='/face.jpg' record='12–3–1'", card=card)
    assert [int(stat.text()) for stat in html.css(".card-stats b")] == list(card.stats)
    assert html.css_first("img").attributes["src"] == "/face.jpg"
    assert "12–3–1" in html.text()


@pytest.mark.parametrize(
    ("gas", "shown"), [(3, "3 Gas, usually 2"), (0, "0 Gas, usually 2"), (2, "2 Gas"), ("", "2 Gas")]
)
def test_the_true_cost_in_a_bout_replaces_the_printed_one(gas, shown):
    card = replace(catalogue()["jab"], gas=2)
    assert render("card card gas=gas", card=card, gas=gas).css_first(".card-gas").text() == shown


def test_a_name_stays_text():
    card = replace(catalogue()["house-judo"], name="<img src=x>")
    assert render("card card", card=card).css_first(".card-name").text() == "<img src=x>"


def test_the_art_that_each_card_points_to_is_served(client):
    uses = {render("pictogram card", card=card).css_first("use").attributes["href"] for card in EVERY_CARD}
    (address,) = {use.split("#")[0] for use in uses}
    served = {group.get("id") for group in ElementTree.fromstring(client.get(address).content).iter()}
    assert {use.split("#")[1] for use in uses} <= served


@pytest.mark.parametrize("weapon", Weapon)
@pytest.mark.parametrize("zone", Zone)
def test_a_technique_with_an_unknown_name_still_has_a_drawing(weapon, zone):
    assert drawing_for(replace(catalogue()["jab"], name="Zzz", weapon=weapon, zone=zone)) in drawing_names()


@pytest.mark.parametrize(
    ("name", "weapon", "zone", "drawing"),
    [
        ("Rear Uppercut", Weapon.PUNCH, Zone.HEAD, "uppercut"),
        ("Uppercut Elbow", Weapon.ELBOW, Zone.HEAD, "rising-elbow"),
        ("Liver Hook", Weapon.PUNCH, Zone.BODY, "body-shot"),
        ("Calf Kick", Weapon.KICK, Zone.LEGS, "low-kick"),
        ("Heel Hook", Weapon.LOCK, Zone.GRAPPLING, "leg-lock"),
    ],
)
def test_the_drawing_follows_the_weapon_the_zone_and_the_name(name, weapon, zone, drawing):
    assert drawing_for(replace(catalogue()["jab"], name=name, weapon=weapon, zone=zone)) == drawing
