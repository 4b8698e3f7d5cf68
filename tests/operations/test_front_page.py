"""The front page and the header, from which every part of the site is reached."""

import re

import pytest

from binders.services.packs import open_pack
from binders.trades import offers
from registry.services.profiles import update_profile
from tests.support.children import born_ago, guardian_consents
from tests.support.registry import carded_fighter
from tests.support.trades import past_first_week, pulled_ids


def test_a_visitor_is_led_to_a_bout_the_lesson_a_pack_the_campaign_and_the_daily_bout(client, db):
    ways = set(re.findall(r'(?:href|action)="([^"]+)"', client.get("/").text))

    assert ways >= {
        "/play/quick/",
        "/play/lesson/",
        "/packs/",
        "/campaign/",
        "/daily/",
        "/binder/",
        "/rules/",
    }


def test_a_fighter_a_coach_and_a_promoter_each_have_a_way_in(client, db):
    content = client.get("/").text.partition("<main")[2]

    assert set(re.findall(r'href="([^"]+)"', content)) >= {"/my-card/", "/organisations/", "/shows/"}


def test_a_collector_is_told_of_the_packs_and_offers_that_wait_until_they_are_dealt_with(
    client, player, rival
):
    past_first_week(rival)
    gift = offers.offer(rival, player, pulled_ids(rival, "jab"), [])
    client.force_login(player)

    def told():
        return re.findall(r"\d+ (?:pack|offer)", client.get("/").text)

    assert told() == ["1 pack", "1 offer"]
    open_pack(player)
    offers.accept(player, gift.pk)
    assert told() == []


def test_a_child_never_headlines_even_with_a_guardians_consent(client, reviewer):
    fighter = carded_fighter(reviewer, "Mara Quill")
    assert "Mara Quill" in client.get("/").text

    update_profile(reviewer, fighter, birth_date=born_ago(12))
    guardian_consents(reviewer, fighter)

    assert "Mara Quill" in client.get("/fighters/").text
    assert "Mara Quill" not in client.get("/").text


@pytest.mark.parametrize(
    ("path", "marked"),
    [("/", []), ("/packs/", ["Binder"]), ("/feed/", ["Fighters"]), ("/campaign/", ["Play"])],
)
def test_the_header_marks_the_section_that_a_page_is_in(client, db, path, marked):
    header = client.get(path).text.partition("</header>")[0]

    assert re.findall(r'aria-current="page">([^<]+)', header) == marked
