"""The regions of a table that its stream sends."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from bouts.games.trading import fragments
from bouts.live import advancing
from bouts.services import play
from games.hosted import GAMES
from tests.support.bouts import beat, prompt_of, start_bout
from tests.support.streams import html_in


def read(client, path):
    return LexborHTMLParser(html_in(client.get(path)))


def stream_of(page):
    return page.css_first("#stream").attributes["data-stream"]


def play_one_step(bout):
    seat = bout.seats.filter(deadline__isnull=False).first()
    play.choose(seat.user, bout.pk, seat.prompt["id"], seat.prompt["default"])
    advancing.advance(bout.pk)


def test_a_page_that_has_seen_every_event_is_sent_only_who_is_ready_and_its_own_hand(client, player, rival):
    bout = start_bout(player, rival)
    asked = prompt_of(bout, player)
    play.choose(player, bout.pk, asked["id"], asked["default"])

    def regions(user):
        client.force_login(user) if user else client.logout()
        page = read(client, f"/bouts/{bout.pk}/stream/?version={bout.version}&events={bout.event_count}")
        return {node.id: node.text() for node in page.css("[hx-swap-oob]")}

    waiting = regions(player)
    assert "Locked in" in waiting.pop("choice")
    assert [waiting[f"readiness-{corner}"].strip() for corner in ("red", "blue")] == ["Ready", "Choosing"]
    assert "Throw in the towel" in waiting.pop("concession")
    assert regions(None) == waiting
    assert regions(rival).keys() - waiting.keys() == {"concession"}
    assert regions(rival).items() > waiting.items()

    play.concede(rival, bout.pk)
    advancing.advance(bout.pk)
    assert {"result", "timekeeper", "passage", "afterword"} < regions(player).keys()


@pytest.mark.parametrize("game", GAMES)
def test_a_page_that_catches_up_by_its_stream_shows_what_a_fresh_one_does(
    client, player, rival, game, time_machine
):
    time_machine.move_to("2030-01-01", tick=False)
    bout = start_bout(player, rival, game=game)
    client.force_login(player)
    page = read(client, bout.get_absolute_url())
    log = [line.text() for line in page.css("#log p")]

    def drawn(region):
        return re.sub(r'<input [^>]*name="csrfmiddlewaretoken"[^>]*>|\s+', "", region.inner_html)

    for steps in (1, 1, 3, 2, 2, 1):
        for _ in range(steps):
            play_one_step(bout)
        page, fresh = read(client, stream_of(page)), read(client, bout.get_absolute_url())
        log[:0] = [line.text() for line in page.css("[hx-swap-oob='afterbegin:#log'] p")]

        assert log == [line.text() for line in fresh.css("#log p")]
        assert stream_of(page) == stream_of(fresh)
        regions = page.css("[hx-swap-oob=true]")
        assert len(regions) > 1
        for region in regions:
            assert drawn(region) == drawn(fresh.css_first(f"#{region.id}")), region.id
    assert len(log) > 3


@pytest.mark.parametrize("events", ["0", "1", "-1", "x", "²", "99999", "9" * 5000])
def test_a_stream_opened_with_any_count_of_events_is_answered_with_the_table(client, player, rival, events):
    bout = start_bout(player, rival)

    assert read(client, f"/bouts/{bout.pk}/stream/?events={events}").css_first("#timekeeper")


def test_a_kept_card_is_drawn_again_when_its_odds_or_its_cost_change(client, player, rival):
    bout = start_bout(player, rival)
    client.force_login(player)

    def held():
        return [card.html for card in read(client, bout.get_absolute_url()).css(".held")]

    for _ in range(5):
        kept = held()
        fragments.fragment.cache_clear()
        assert kept == held() != []
        play_one_step(bout)
        play_one_step(bout)


def test_hints_go_on_through_a_first_bout_and_no_other(client, player, rival):
    client.force_login(player)

    def has_hint_after_an_exchange():
        bout = start_bout(player, rival)
        page = read(client, bout.get_absolute_url())
        play_one_step(bout)
        play_one_step(bout)
        return bool(read(client, stream_of(page)).css(".hint"))

    assert has_hint_after_an_exchange()
    beat(player, rival)
    assert not has_hint_after_an_exchange()


def test_a_player_who_is_out_of_a_game_that_goes_on_can_no_longer_concede(client, player, rival, reviewer):
    bout = start_bout(player, rival, reviewer, game="fisto")
    client.force_login(player)
    page = read(client, bout.get_absolute_url())
    assert page.css_first("#concession button")

    play.concede(player, bout.pk)
    advancing.advance(bout.pk)

    assert "hidden" in read(client, stream_of(page)).css_first("#concession").attributes
