import json

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from bouts.models import Bout
from bouts.services import play
from tests.support.bouts import play_out, prompt_of, start_bout
from tests.support.browser import PHONE

HAND_IS_CLEAR = """() => document.querySelector("form .fc-hand")?.getBoundingClientRect().bottom
    <= document.querySelector("form .dock")?.getBoundingClientRect().top"""


def lay(page, *places):
    for place in places:
        page.locator("[data-card]").nth(place).click()


def lock_in(page):
    prompt = page.locator("form[data-prompt]").get_attribute("data-prompt")
    page.get_by_role("button", name="Lock in").click()
    expect(page.locator(f"form[data-prompt={prompt}]")).to_have_count(0)


def is_over(page, turn):
    expect(page.locator(f"form[data-prompt=turn-{turn}], .verdict")).to_be_visible()
    return page.locator(".verdict").is_visible()


@pytest.mark.slow
def test_two_people_finish_a_game_while_a_third_watches(visit, front_server, worker, player, rival, tmp_path):
    red = visit(front_server.url, "player", path="/play/new/?game=fightcard")
    watcher = visit(front_server.url)
    red.get_by_label("Anyone").check()
    red.get_by_role("radio", name="Lethwei").check()
    red.get_by_label("Health").select_option("10")
    red.get_by_label("Clock").select_option("120")
    red.get_by_role("button", name="Ring the bell").click()
    expect(red.get_by_role("heading", name="Waiting for the bell")).to_be_visible()
    blue = visit(front_server.url, "rival", path="/play/", viewport=PHONE)
    blue.set_viewport_size(PHONE | {"height": 664})
    blue.get_by_role("link", name="Join").click()
    blue.get_by_role("radio", name="Taekwondo").check()
    blue.get_by_role("button", name="Take the seat").click()
    blue.wait_for_function(HAND_IS_CLEAR)
    assert not is_over(red, 1)
    bout = Bout.objects.get()
    hand = prompt_of(bout, player)["choices"]["cards"]
    watcher.goto(bout.get_absolute_url())

    # Neither the news that blue is ready nor a reload wipes red's half-made row, or the taunt.
    lay(red, 4, 1)
    red.get_by_text("Taunt", exact=True).click()
    red.get_by_label("Mind your legs").check()
    lay(blue, 0, 1, 2)
    assert blue.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    lock_in(blue)
    expect(red.get_by_role("img", name="A face-down card")).to_have_count(3)
    expect(watcher.get_by_role("img", name="A face-down card")).to_have_count(3)
    expect(watcher.locator(".fc-card")).to_have_count(0)
    red.reload()
    expect(red.locator("[data-slot] .fc-card")).to_have_count(2)
    expect(red.get_by_role("button", name="Lock in")).to_be_disabled()
    red.get_by_role("button", name="Slot 1: take back").click()
    lay(red, 3, 0)
    lock_in(red)
    expect(blue.locator(".far .fc-taunt")).to_have_text("“Mind your legs.”")
    expect(watcher.locator("#reveal .fc-card")).to_have_count(6)
    blue.wait_for_function(HAND_IS_CLEAR)
    assert bout.actions.get(seat=0).action == {"cards": [hand[3], hand[1], hand[0]], "taunt": "low"}

    for page in (red, blue):
        assert not is_over(page, 2)
        lay(page, 2, 3, 4)
        lock_in(page)
    # Later turns use the same form, so they are played without the browsers, which must keep up.
    play_out(bout)

    assert not bout.actions.exclude(kind="choice").exists()
    left = [str(max(side["health"], 0)) for side in bout.view["sides"]]
    assert "0" in left
    for page, order in ((red, -1), (blue, 1), (watcher, -1)):
        expect(page.locator(".verdict")).to_contain_text("nockout")
        expect(page.locator(".fc-left .now")).to_have_text(left[::order])
    export = tmp_path / "bout.json"
    export.write_text(json.dumps(watcher.request.get(f"/bouts/{bout.pk}/export/").json()))
    call_command("verify_bout", str(export))

    watcher.get_by_role("link", name="Replay").click()
    expect(watcher.get_by_text("Step 1 of")).to_be_visible()
    watcher.keyboard.press("ArrowRight")
    expect(watcher.locator(".fc-mat .fc-card")).to_have_count(2)

    red.get_by_role("button", name="Rematch").click()
    blue.get_by_role("button", name="Accept the rematch").click()
    expect(red.locator("form[data-prompt=turn-1]")).to_be_visible()


def test_a_turn_is_played_by_keyboard_and_revealed_a_slot_at_a_time(
    visit, front_server, worker, player, rival
):
    bout = start_bout(player, rival, game="fightcard", clock_seconds=600)
    play.choose(rival, bout.pk, "turn-1", prompt_of(bout, rival)["default"])
    hand = prompt_of(bout, player)["choices"]["cards"]
    page = visit(front_server.url, "player", path=bout.get_absolute_url())
    page.emulate_media(reduced_motion="no-preference")

    for key in ("5", "2", "5", "1", "3", "4", "Enter"):
        page.keyboard.press(key)

    expect(page.locator("form[data-prompt=turn-2]")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Card 3:")
    assert bout.actions.get(seat=0).action["cards"] == [hand[0], hand[1], hand[3]]
    covered = [page.evaluate(COVERED_AT, moment) for moment in (0, 1000, 1800, 2600)]
    assert covered == [["1", "2", "3"] * 2, ["2", "3"] * 2, ["3"] * 2, []]


# Starts the reveal afresh, holds it at one moment, and gives the slots whose cards are still face down.
COVERED_AT = """(moment) => {
  const reveal = document.getElementById("reveal");
  reveal.replaceChildren(...reveal.cloneNode(true).children);
  for (const animation of reveal.getAnimations({ subtree: true })) animation.currentTime = moment;
  return [...reveal.querySelectorAll(".fc-cover")]
    .filter((cover) => getComputedStyle(cover).opacity === "1")
    .map((cover) => cover.parentElement.style.getPropertyValue("--beat"));
}"""
