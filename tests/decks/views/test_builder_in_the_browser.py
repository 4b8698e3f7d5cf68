import pytest
from playwright.sync_api import expect

from decks.lab import runs
from decks.models import Deck
from decks.services import editing
from decks.views import forms
from games.trading.cards.catalogue import catalogue
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import Discipline, RuleSet
from tests.support.browser import DESKTOP, PHONE
from tests.support.decks import cards_of
from tests.support.registry import carded_fighter


def tile(page, card):
    return page.locator(f".tile[data-card={card}]")


def add(page, card, times=1):
    tile(page, card).locator(".stepper [data-step='1']").click(click_count=times)


def search(page, text):
    page.get_by_role("searchbox").fill(text)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.slow
def test_a_player_builds_a_legal_deck_from_nothing_and_runs_it_in_the_lab(
    live_server, worker, visit, player, reviewer, monkeypatch, viewport
):
    monkeypatch.setattr(forms, "USUAL_BOUTS", 2 * runs.FEWEST_BOUTS)
    fighter = carded_fighter(reviewer, "Mara Quill").fighter_card_id
    page = visit(live_server.url, "player", viewport=viewport)
    page.get_by_role("link", name="Decks", exact=True).click()
    page.get_by_role("button", name="New deck").click()
    page.get_by_label("Deck name").fill("From nothing")

    add(page, "house-judo")
    add(page, fighter)
    search(page, "jab")
    add(page, "jab", times=4)
    page.locator("[data-show=deck]").click()
    expect(page.locator(".problems")).to_contain_text("Jab has 4 copies. A house rule allows at most 3.")
    page.locator("#row-jab").get_by_role("button", name="Remove Jab").click()
    expect(page.locator("[data-gauge=fight] dd")).to_have_text("3/30")
    page.get_by_role("button", name="Complete this deck for me").click()
    expect(page.locator("#standing")).to_have_text("Legal")
    assert fits(page)

    deck = Deck.objects.get()
    assert (deck.name, deck.legal, deck.fighter_id, deck.counts["jab"]) == ("From nothing", True, fighter, 3)
    expect(page.locator("[data-gauge=purse] dd")).to_have_text(f"{deck.purse}/60")
    page.locator("[data-show=shape]").click()
    page.get_by_role("button", name="Deal a hand").click()
    expect(page.locator("#hand .card")).to_have_count(7)

    page.locator("[data-show=deck]").click()
    page.get_by_role("button", name="Run in the lab").click()
    expect(page.get_by_role("heading", name="Which cards earn their place")).to_be_visible(timeout=120_000)
    expect(page.locator(".lab-score")).to_contain_text("win rate")
    expect(page.locator(".worths")).to_contain_text("3 × Jab")
    assert fits(page)


@pytest.mark.slow
def test_the_builder_works_by_keyboard_and_marks_and_filters_cards(live_server, visit, player):
    deck = editing.create_deck(player, "Keys", ["house-boxing"])
    page = visit(live_server.url, "player", path=f"/decks/{deck.pk}/build/")
    expect(page.locator(".tile").first).to_be_visible()

    page.keyboard.type("/3 jab\n2 pad work\n")
    page.keyboard.type("film study")
    for key in ("ArrowDown", "3", "-", "Enter", "Delete"):
        page.keyboard.press(key)
    saved(page)
    assert deck.counts == {"house-boxing": 1, "jab": 3, "pad-work": 2, "film-study": 2}

    kick = next(
        card
        for card in cards_of("technique")
        if card.weapon == "kick"
        and Discipline.BOXING not in card.disciplines
        and not banned_reason(card, RuleSet.MMA)
    )
    search(page, kick.name)
    expect(tile(page, kick.id).locator(".mark")).to_have_text(["Banned", "Off-discipline"])
    page.get_by_label("Hide banned").check()
    expect(tile(page, kick.id)).to_have_count(0)
    page.get_by_label("Rule set").select_option("mma")
    expect(tile(page, kick.id).locator(".mark")).to_have_text(["Off-discipline"])

    search(page, "")
    for name, value in (("discipline", kick.disciplines[0]), ("tier", kick.tier), ("gas", str(kick.gas))):
        page.locator(f"select[name={name}]").select_option(value)
    page.get_by_label("Attacks", exact=True).check()
    alike = [
        card
        for card in cards_of("technique")
        if (card.tier, card.gas, card.is_attack) == (kick.tier, kick.gas, True)
        and kick.disciplines[0] in card.disciplines
        and not banned_reason(card, RuleSet.MMA)
    ]
    expect(page.locator(".tile")).to_have_count(len(alike))

    search(page, "no such card")
    page.get_by_role("button", name="Clear the filters").click()
    expect(page.locator("#found")).to_have_text(f"{len(catalogue()) - len(cards_of('event'))} cards")
    drawn = page.locator(".tile").count()
    page.locator(".tile").last.scroll_into_view_if_needed()
    expect(page.locator(".tile").nth(drawn)).to_be_attached()


@pytest.mark.slow
def test_two_browsers_and_a_dropped_connection_cannot_corrupt_a_deck(live_server, visit, player):
    visit.allow("ERR_INTERNET_DISCONNECTED", "status of 409")
    deck = editing.create_deck(player, "Shared", ["house-boxing"])
    builder = f"/decks/{deck.pk}/build/"
    laptop, phone = (
        visit(live_server.url, "player", path=builder, viewport=size) for size in (DESKTOP, PHONE)
    )
    for page in (laptop, phone):
        search(page, "jab")

    phone.context.set_offline(True)
    add(phone, "jab-cross", times=2)
    add(phone, "jab")
    expect(phone.locator("#saving")).to_contain_text("Not saved yet")
    expect(phone.locator("[data-gauge=fight] dd")).to_have_text("3/30")
    add(laptop, "jab", times=3)
    saved(laptop)

    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_have_text("Jab was changed elsewhere, and the deck now has 3.")
    saved(phone)
    assert deck.counts == {"house-boxing": 1, "jab": 3, "jab-cross": 2}
    expect(tile(phone, "jab").locator("[data-copies]")).to_have_text("3")

    second_tab = laptop.context.new_page()
    second_tab.goto(laptop.url)
    second_tab.locator("#row-jab").get_by_role("button", name="Remove Jab").click()
    expect(laptop.locator("#row-jab [data-copies]")).to_have_text("2")


def test_the_builder_says_saved_only_when_it_is_and_going_back_shows_the_deck_as_it_is(
    live_server, visit, player
):
    visit.allow("status of 403")
    deck = editing.create_deck(player, "Draft", ["house-boxing"])
    page = visit(live_server.url, "player", path=f"/decks/{deck.pk}/")
    page.locator(f"a[href='/decks/{deck.pk}/build/']").first.click()
    page.wait_for_url("**/build/")  # The field is there before the script that saves it has loaded.

    with page.expect_response("**/build/name/*", timeout=10_000):
        page.get_by_label("Deck name").press_sequentially("New ")
    saved(page)
    assert Deck.objects.get().name == page.get_by_label("Deck name").input_value() != "Draft"
    search(page, "jab")
    add(page, "jab", times=2)
    saved(page)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text(Deck.objects.get().name)
    expect(page.locator("[data-gauge=fight] dd")).to_have_text("2/30")

    page.go_forward()
    search(page, "jab")
    page.context.clear_cookies(name="sessionid")
    add(page, "jab")
    expect(page.locator("#saving")).to_have_text("Not saved")
    expect(page.get_by_role("alert")).to_contain_text("Log in")
    expect(tile(page, "jab").locator("[data-copies]")).to_have_text("2")
