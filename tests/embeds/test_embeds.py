"""What each embed shows, and that it is the same for everybody."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from bouts.services import lobby
from bouts.services.table_requests import read_table_request
from registry.services.profiles import withdraw_consent
from tests.support.bouts import beat, start_bout
from tests.support.events import Desk
from tests.support.leagues import Shop
from tests.support.registry import carded_fighter
from tests.support.streams import messages_in

# This code leaves its SQL to the ORM, and PostgreSQL is the stricter judge of what that writes.
pytestmark = pytest.mark.postgresql


def words_in(html):
    return " ".join(LexborHTMLParser(html).body.text(separator=" ").split())


def stream_of(html):
    return unescape(re.search(r'data-stream="([^"]+)"', html)[1])


def test_an_embed_may_be_framed_and_neither_reads_nor_renews_a_session(client, player, rival):
    bout, event = start_bout(player, rival), Desk(player, 2).id
    live = [
        f"/embed/bouts/{bout.pk}/",
        *(f"/embed/events/{event}/{part}/" for part in ("bracket", "standings")),
    ]
    framed = [*live, "/embed/cards/jab/", "/embed/bouts/999/"]
    player.language = "th"
    player.save()
    client.force_login(player)
    client.cookies["django_language"] = "th"
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))

    for path in [
        *framed,
        *(f"{each}stream/" for each in live),
        "/embed/cards/jab/card.png",
        "/embed/nothing/",
    ]:
        with CaptureQueriesContext(connection) as queries:
            reply = client.get(path)

        assert not reply.cookies, path
        assert not [each for each in queries if "django_session" in each["sql"]], path
        assert reply.content == Client().get(path).content or path == "/embed/nothing/", path
        forbids = ["frame-ancestors" in reply["Content-Security-Policy"], "X-Frame-Options" in reply]
        assert forbids == [path not in framed] * 2, path
    assert "sessionid" in client.get(f"/bouts/{bout.pk}/").cookies


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        ("trading", r"Round 1 of 3 player .+ Condition \d+ Gas \d+ rival .+ Condition \d+ Gas \d+ "),
        ("fightcard", r"Turn 1 player .+ Health 20 rival .+ Health 20"),
        ("fisto", r"Turn 1 player In hand \d+ rival In hand \d+"),
    ],
)
def test_the_overlay_says_how_a_bout_of_each_game_stands(client, player, rival, game, shown):
    bout = start_bout(player, rival, game=game)

    assert re.search(shown, words_in(client.get(f"/embed/bouts/{bout.pk}/").text))


def test_the_overlay_waits_for_the_start_and_stops_following_at_the_end(client, player, rival):
    table = lobby.open_table(player, read_table_request({"game": "fightcard"}))
    waiting = client.get(f"/embed/bouts/{table.pk}/").text
    assert "Starting soon player Open seat" in words_in(waiting)
    assert [each.name for each in messages_in(client.get(stream_of(waiting)))] == ["poll"]

    lobby.take_seat(rival, table.pk, {})

    assert "Turn 1" in messages_in(client.get(stream_of(waiting)))[0].data
    over = client.get(f"/embed/bouts/{beat(rival, player, game='fightcard').pk}/").text
    assert "rival wins" in words_in(over)
    assert "data-stream" not in over


def test_the_options_and_the_language_of_an_embed_carry_over_to_its_stream(client, player):
    desk = Desk(player, 4, format="round_robin")
    page = client.get(f"/embed/events/{desk.id}/standings/?top=2&lang=th")

    desk.beat("P4", "P1")

    update = client.get(stream_of(page.text))
    assert page["Content-Language"] == update["Content-Language"] == "th"
    leader, _second = re.findall(r"P\d", words_in(messages_in(update)[0].data))
    assert leader == "P4"
    refused = client.get(f"/embed/events/{desk.id}/standings/?top=all")
    assert (refused.status_code, "“top” must be a whole number" in refused.text) == (400, True)


def test_a_leagues_table_follows_a_corrected_result_and_its_rules(client, player, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    shop = Shop(player, "Ann", "Bo")
    code = LexborHTMLParser(client.get(f"/leagues/{shop.id}/").text).css_first("a[href^='/embed-code/']")
    shown = client.get(code.attributes["href"].replace("embed-code", "embed")).text
    assert words_in(shown).count("1 Ann 1 10 2 Bo 1 6") == 1

    shop.first.correct("Bo", "Ann")
    shown = messages_in(client.get(stream_of(shown)))[0].data
    assert words_in(shown).endswith("1 Bo 1 10 2 Ann 1 6")

    shop.client.patch(shop.path, {"place_points": [3, 1]})
    time_machine.shift(60)
    assert words_in(messages_in(client.get(stream_of(shown)))[0].data).endswith("1 Bo 1 3 2 Ann 1 1")


def test_a_card_is_shown_until_its_subject_withdraws(client, reviewer, player):
    fighter = carded_fighter(reviewer, "Mara Quill", owner=player)
    path = f"/embed/cards/{fighter.fighter_card_id}/"
    assert 'alt="Mara Quill' in client.get(path).text

    withdraw_consent(player, fighter)

    reply = client.get(path)
    assert (reply.status_code, "Quill" in reply.text, "retired" in reply.text) == (410, False, True)
    assert client.get(f"{path}card.png").status_code == 410


def test_each_page_leads_to_the_code_of_its_embed_in_which_a_name_stays_text(client, player, rival):
    event, bout = Desk(player, 2, name='"><b>Open').id, start_bout(player, rival).pk

    for path in (
        f"/events/{event}/bracket/",
        f"/events/{event}/standings/",
        f"/bouts/{bout}/",
        "/cards/jab/",
    ):
        link = LexborHTMLParser(client.get(path).text).css_first("a[href^='/embed-code/']")
        page = LexborHTMLParser(client.get(link.attributes["href"]).text)
        code = page.css_first("#code").text()
        [frame] = LexborHTMLParser(code).css("body *")

        assert page.css_first("[data-copy]").attributes["data-copy"] == code
        assert frame.attributes["src"] == f"http://127.0.0.1:8000/embed{path}?lang=en-gb"
        assert "events" not in path or frame.attributes["title"] == '"><b>Open'


def test_another_origin_may_read_the_api_but_not_with_credentials_and_no_page(client, db):
    origin = {"Origin": "https://shop.example.org"}
    reply = client.get("/api/v1/cards/jab/", headers=origin)
    asked = client.options("/api/v1/bouts/", headers=origin | {"Access-Control-Request-Method": "DELETE"})

    assert reply["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in reply
    assert (asked["Access-Control-Allow-Methods"], asked["Access-Control-Allow-Headers"]) == (
        "GET, HEAD",
        "last-event-id",
    )
    assert "Access-Control-Allow-Origin" not in client.get("/cards/jab/", headers=origin)
