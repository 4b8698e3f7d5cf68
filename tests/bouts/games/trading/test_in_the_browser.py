import re

import pytest
from playwright.sync_api import expect

from bouts.models import Bout
from bouts.services import play
from tests.support.bouts import play_first_round, play_out, prompt_of, start_bout
from tests.support.browser import PHONE
from tests.support.ring import answer

FIRST_ATTACK = ".hand .face:has([name=attack]:enabled)"


@pytest.mark.slow
def test_two_people_go_from_the_lobby_to_a_rematch_while_a_third_watches(
    visit, front_server, worker, player, rival
):
    red = visit(front_server.url, "player", path="/play/new/")
    watcher = visit(front_server.url)
    red.get_by_label("Anyone").check()
    red.get_by_label("Your deck").select_option("kickboxing")
    red.get_by_label("Clock").select_option("120")
    red.get_by_role("button", name="Ring the bell").click()
    expect(red.get_by_role("heading", name="Waiting for the bell")).to_be_visible()
    blue = visit(front_server.url, "rival", path="/play/", viewport=PHONE)
    blue.get_by_role("link", name="Join").click()
    blue.get_by_role("button", name="Take the seat").click()
    expect(red.locator("form[data-prompt]")).to_be_visible()
    watcher.goto("/play/")
    watcher.get_by_role("link", name="Watch").click()
    for page in (red, blue):
        answer(page)

    # In mid-round, neither the news that blue is ready nor a reload wipes red's half-made choice.
    expect(red.locator("form[data-prompt=r1-e2]")).to_be_visible()
    red.get_by_role("group", name="Free defence").locator("label:has([value=basic-guard-middle])").click()
    half_made = red.locator("[value=basic-guard-middle]")
    expect(blue.locator("form[data-prompt=r1-e2]")).to_be_visible()
    answer(blue)
    expect(red.locator(".side.corner-blue .ready")).to_be_visible()
    expect(half_made).to_be_checked()
    red.reload()
    blue.reload()
    expect(half_made).to_be_checked()
    expect(blue.get_by_text("Locked in")).to_be_visible()
    expect(watcher.get_by_role("heading", name="Round 1, exchange 1")).to_be_visible()
    expect(watcher.locator(".hand")).to_have_count(0)
    assert blue.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    answer(red)

    # The other exchanges use the same form, so they are played without the browsers, which must keep up.
    bout = play_first_round(Bout.objects.get())
    for page in (blue, red):
        expect(page.locator("form[data-prompt] [name=swap]").first).to_be_attached()
        answer(page)
    assert ["swap" in action.action for action in bout.actions.all()].count(True) == 2
    play_out(bout)

    assert bout.events.filter(kind="reveal")[1].data["choices"][0]["defence"]["card"] == "basic-guard-middle"
    assert not bout.actions.exclude(kind="choice").exists()
    for page in (red, blue, watcher):
        expect(page.locator(".scorecard tbody tr")).to_have_count(bout.scorecards.count())
        page.get_by_text("Check the result").click()
        expect(page.get_by_text(bout.seed)).to_be_visible()

    watcher.get_by_role("link", name="Replay").click()
    watcher.wait_for_url("**/replay/")
    watcher.keyboard.press("ArrowRight")
    expect(watcher.get_by_role("heading", name="Round 1, exchange 1")).to_be_visible()
    expect(watcher.locator(".plot polyline")).to_have_count(2)

    red.get_by_role("button", name="Rematch").click()
    blue.get_by_role("button", name="Accept the rematch").click()
    expect(red.locator("form[data-prompt=r1-e1]")).to_be_visible()


def test_a_bout_can_be_played_by_keyboard_alone(visit, front_server, worker, player):
    bout = start_bout(player, bots=["random"], deck="boxing", bot_deck="judo")
    page = visit(front_server.url, "player", path=bout.get_absolute_url())
    attack = page.locator(f"{FIRST_ATTACK} input").first
    card, key = (
        attack.get_attribute("value"),
        attack.evaluate("card => `${[...card.form.querySelectorAll('.face > input')].indexOf(card) + 1}`"),
    )

    page.keyboard.press(key)
    expect(attack).to_be_checked()
    page.keyboard.press(key)
    expect(page.locator("[value=basic-strike]")).to_be_checked()
    page.keyboard.press(key)
    page.keyboard.press("Enter")

    expect(page.locator("form[data-prompt=r1-e2]")).to_be_focused()
    expect(page.locator("#announcer")).to_have_text(re.compile("Dot Marlowe"))
    assert bout.actions.get(seat=0).action["attack"] == card


def test_a_choice_that_does_not_reach_the_server_can_be_sent_again(visit, front_server, worker, player):
    visit.allow("ERR_INTERNET_DISCONNECTED", "htmx:(afterRequest|sendError)")
    bout = start_bout(player, bots=["random"])
    page = visit(front_server.url, "player", path=bout.get_absolute_url())

    page.context.set_offline(True)
    page.get_by_role("button", name="Lock in").click()
    expect(page.get_by_text("did not reach the server")).to_be_visible()
    page.context.set_offline(False)
    answer(page)

    assert bout.actions.filter(seat=0).count() == 1


def test_the_towel_asks_before_it_is_thrown(visit, front_server, worker, player):
    bout = start_bout(player, bots=["random"])
    page = visit(front_server.url, "player", path=bout.get_absolute_url())
    towel = page.get_by_role("button", name="Throw in the towel")

    page.once("dialog", lambda dialog: dialog.dismiss())
    towel.click()
    answer(page)
    page.once("dialog", lambda dialog: dialog.accept())
    towel.click()

    expect(page.locator(".verdict")).to_contain_text("towel")
    assert [action.kind for action in bout.actions.filter(seat=0)] == ["choice", "concede"]


def test_the_towel_asks_even_if_the_pages_scripts_are_still_on_their_way(visit, front_server, player, rival):
    bout = start_bout(player, rival)
    page = visit(front_server.url, "player")
    held, questions = [], []
    page.route("**/htmx*.js", lambda route: held.append(route))
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.goto(bout.get_absolute_url(), wait_until="commit")

    page.locator("#concede").dispatch_event("click")

    assert page.evaluate("typeof htmx") == "undefined"
    assert questions == ["Give up this bout? No rating or belt will change for you."]
    assert not bout.actions.exists()


def test_a_pushed_form_works_the_instant_it_arrives_and_the_bars_slide(
    visit, front_server, worker, player, rival
):
    bout = start_bout(player, rival, deck="boxing", clock_seconds=600)
    page = visit(front_server.url, "player", path=bout.get_absolute_url())
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("""() => {
        addEventListener("transitionrun", ({ target }) => { window.slid ||= target.matches(".bar"); });
        new MutationObserver((changes, observer) => {
            const button = document.querySelector("form[data-prompt=r1-e2] .dock button");
            if (button) observer.disconnect();
            button?.click();
        }).observe(document.body, { childList: true, subtree: true });
    }""")

    for user in (player, rival):
        play.choose(user, bout.pk, "r1-e1", prompt_of(bout, user)["default"])

    expect(page.locator("#choice").get_by_text("Locked in")).to_be_visible()
    expect(page.get_by_role("heading", name="Round 1, exchange 1")).to_be_visible()
    assert [action.prompt for action in bout.actions.filter(seat=0)] == ["r1-e1", "r1-e2"]
    assert page.evaluate("window.slid")


def test_a_second_press_meant_for_one_exchange_does_not_play_the_next(visit, front_server, worker, player):
    bout = start_bout(player, bots=["random"])
    page = visit(front_server.url, "player", path=bout.get_absolute_url())
    # However slow this machine is, the second press comes at once by the page's own clock.
    page.evaluate("""() => {
        performance.now = () => 0;
        document.addEventListener("htmx:afterSettle", () => {
            document.querySelector("form[data-prompt=r1-e2]:not([data-pressed]) .dock button")?.click();
            document.querySelector("form[data-prompt=r1-e2]")?.setAttribute("data-pressed", "");
        });
    }""")

    page.keyboard.press("Enter")

    expect(page.locator("form[data-prompt=r1-e2][data-pressed]:not(.too-soon, [inert])")).to_be_visible()
    assert bout.actions.filter(seat=0).count() == 1


def test_a_player_whose_login_has_ended_is_asked_to_log_in_and_comes_back(
    visit, front_server, worker, player
):
    bout = start_bout(player, bots=["random"])
    worker.settle()
    page = visit(front_server.url, "player")
    with page.expect_response(f"**/bouts/{bout.pk}/stream/*"):
        page.goto(bout.get_absolute_url())
    page.context.clear_cookies(name="sessionid")

    page.get_by_role("button", name="Lock in").click()

    expect(page).to_have_url(f"/accounts/login/?next={bout.get_absolute_url()}")
