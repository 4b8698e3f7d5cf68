"""The front page and the header, from which every part of the site is reached."""

import re

import pytest

from binders.services.packs import open_pack
from binders.trades import offers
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


@pytest.mark.parametrize(
    ("path", "marked"),
    [("/", []), ("/packs/", ["Binder"]), ("/feed/", ["Fighters"]), ("/campaign/", ["Play"])],
)
def test_the_header_marks_the_section_that_a_page_is_in(client, db, path, marked):
    header = client.get(path).text.partition("</header>")[0]

    assert re.findall(r'aria-current="page">([^<]+)', header) == marked
