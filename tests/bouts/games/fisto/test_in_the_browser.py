from functools import partial

import pytest
from playwright.sync_api import expect

from bouts.services.play import choose
from tests.bouts.games.fisto.tables import advice, seeded_table, tap_out
from tests.support.browser import PHONE


@pytest.mark.slow
def test_two_people_and_two_bots_finish_a_game_with_a_fisto_battle_between_the_people(
    visit, live_server, worker, player, rival
):
    bout = seeded_table("battle-407", player, rival, bots=["novice", "expert"], clock_seconds=600)
    table = partial(visit, live_server.url, path=bout.get_absolute_url())
    pages, watcher = {player: table("player"), rival: table("rival", viewport=PHONE)}, table()

    tallest_stack, tapped = 0, set()
    worker.settle()
    while seat := bout.seats.filter(deadline__isnull=False).first():
        play = seat.view["play"]
        if seat.prompt["kind"] == "battle" and {play["seat"], play["counters"][0]["seat"]} == {0, 1}:
            tallest_stack = 1 + bool(play["victim"]) + len(play["counters"])
            expect(watcher.locator(".sf-battle.live li")).to_have_count(tallest_stack)
        action = advice(bout, seat, "novice")
        kind = seat.prompt["kind"]
        # Each player taps out every sort of move the first time. Its repeats skip the browser.
        if (sort := (seat.number, kind, action["do"], frozenset(action))) in tapped:
            choose(seat.user, bout.pk, seat.prompt["id"], {"end": kind == "turn"} | action)
        else:
            tapped.add(sort)
            tap_out(pages[seat.user], seat.prompt, action)
        stored = bout.actions.get(seat=seat.number, prompt=seat.prompt["id"])
        assert stored.kind == "choice"
        assert all(stored.action.get(field) == value for field, value in action.items())
        worker.settle()

    assert tallest_stack >= 3
    assert {0, 1} in [
        {won.data["winner"], won.data["loser"]} for won in bout.events.filter(kind="battle_won")
    ]
    for page in (*pages.values(), watcher):
        expect(page.locator(".placings li")).to_have_count(4)
    assert pages[rival].evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    watcher.get_by_role("link", name="Replay").click()
    expect(watcher.get_by_role("button", name="The Chi-Pile, 0 cards")).to_be_visible()
    watcher.keyboard.press("ArrowRight")
    expect(watcher.get_by_role("button", name="The Chi-Pile, 1 card")).to_be_visible()


def test_a_turn_is_played_by_keyboard_and_a_half_made_choice_survives_a_reload(
    visit, live_server, worker, player, rival
):
    bout = seeded_table("keys", player, rival, youngest="player")
    page = visit(live_server.url, "player", path=bout.get_absolute_url())
    first = page.locator(".sf-held").first

    page.locator(".sf-held:not(.lit)").first.press("Enter")
    expect(page.locator("[data-about-line]")).to_contain_text("must be started with a Chibi")
    page.keyboard.press("2")
    page.keyboard.press("Escape")
    expect(page.locator(".picked")).to_have_count(0)
    page.keyboard.press("1")
    page.reload()
    expect(first).to_contain_class("picked")
    expect(page.locator(".sf-pile.lit")).to_have_id("pile-chi")
    card = first.get_attribute("data-card")
    page.get_by_label("Let me draw after this play").press("Space")
    page.keyboard.press("1")
    expect(page.locator("#announcer")).to_contain_text("Draw a card, or end your turn.")
    expect(page.locator("#bout").get_by_text("Draw a card, or end your turn.")).to_be_visible()
    expect(page.locator("[data-hotkey=d]")).to_be_visible()
    page.keyboard.press("d")

    expect(page.locator("#bout").get_by_text("Waiting for rival.")).to_be_visible()
    moves = [(row.action["do"], row.action.get("card")) for row in bout.actions.all()]
    assert moves == [("play", card), ("draw", None)]


def test_a_player_who_draws_and_still_cannot_play_has_their_turn_ended_for_them(
    visit, live_server, worker, player, rival
):
    bout = seeded_table("stuck-47", player, rival, youngest="player")
    page = visit(live_server.url, "player", path=bout.get_absolute_url(), viewport=PHONE)

    page.get_by_label("Pass for me").check()
    page.get_by_role("button", name="The Factory").click()

    expect(page.locator("#bout").get_by_text("Waiting for rival.")).to_be_visible()
    assert [row.action["do"] for row in bout.actions.all()] == ["draw", "end"]
    assert bout.seats.get(user=player).view["auto_pass"]
