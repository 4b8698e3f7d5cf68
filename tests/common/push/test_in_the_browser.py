"""How a page holds its stream, loses it and finds it again."""

import re

import pytest
from playwright.sync_api import expect

from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request
from tests.support import wait_until
from tests.support.bouts import play_out, prompt_of, start_bout

pytestmark = pytest.mark.slow
# A headless browser's tabs are never hidden, so the page is told that it is.
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def open_with_stream(page, path):
    with page.expect_response(re.compile("/stream/")):
        page.goto(path)
    return page


def choose(bout, user):
    prompt = prompt_of(bout, user)
    play.choose(user, bout.pk, prompt["id"], prompt["default"])


def test_the_lobby_and_the_bell_show_a_challenge_over_one_stream(visit, front_server, player, rival):
    page = open_with_stream(visit(front_server.url, "player"), "/play/")
    expect(page.locator(".bell b")).to_be_hidden()

    lobby.open_table(rival, read_table_request({"opponents": ["player"]}))

    expect(page.locator(".bell b")).to_have_text("1 unread")
    expect(page.get_by_role("heading", name="Your move")).to_be_visible()
    wait_until(lambda: len(front_server.requests) == 1)


def test_a_hidden_tab_holds_no_stream_and_catches_up_when_it_is_shown(visit, front_server, player, rival):
    page = open_with_stream(visit(front_server.url, "player"), "/play/")

    page.evaluate(SET_HIDDEN, True)
    wait_until(lambda: not front_server.requests)
    lobby.open_table(rival, read_table_request({"opponents": ["player"]}))
    page.evaluate(SET_HIDDEN, False)

    expect(page.get_by_role("heading", name="Your move")).to_be_visible()


def test_a_hidden_tables_title_still_says_whose_move_it_is(visit, front_server, worker, player, rival):
    bout = start_bout(player, rival)
    choose(bout, player)
    page = open_with_stream(visit(front_server.url, "player"), bout.get_absolute_url())

    page.evaluate(SET_HIDDEN, True)
    wait_until(lambda: not front_server.requests)
    choose(bout, rival)

    expect(page).to_have_title(re.compile("^Your move"))


def test_a_page_that_loses_its_stream_says_so_and_misses_nothing(visit, front_server, worker, player, rival):
    bout = start_bout(player, rival)
    page = open_with_stream(visit(front_server.url, "player"), bout.get_absolute_url())

    page.route("**/stream/*", lambda route: route.abort())
    front_server.drop_connections()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    for user in (player, rival):
        choose(bout, user)
    worker.settle()
    page.unroute("**/stream/*")

    expect(page.locator("form[data-prompt=r1-e2]")).to_be_visible()
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    log = page.locator("#log p").all_inner_texts()
    page.reload()
    assert page.locator("#log p").all_inner_texts() == log


def test_a_rematch_can_be_asked_for_from_a_result_that_was_pushed(visit, front_server, player, rival):
    bout = start_bout(player, rival, game="fightcard")
    page = open_with_stream(visit(front_server.url, "player"), bout.get_absolute_url())
    play.concede(rival, bout.pk)
    play_out(bout)

    page.get_by_role("button", name="Rematch").click()

    expect(page.get_by_text("The bout begins on this page")).to_be_visible()


def test_logging_out_in_another_tab_takes_the_hand_off_the_screen(visit, front_server, player, rival):
    bout = start_bout(player, rival)
    page = open_with_stream(visit(front_server.url, "player"), bout.get_absolute_url())

    other = page.context.new_page()
    other.goto("/accounts/logout/")
    other.locator("main").get_by_role("button").click()

    expect(page).to_have_url(f"/accounts/login/?next={bout.get_absolute_url()}")
