"""A whole bout is played on a phone with nothing off the screen, and nothing covered."""

import pytest
from playwright.sync_api import expect

from bouts.additions import Addition, Place
from bouts.games.hosted import ADAPTERS
from bouts.models import Bout
from bouts.services.lobby import start_against_bot
from bouts.signals import drawing_page
from games.dice import Dice
from tests.support.accessibility import faults_on
from tests.support.browser import PHONE
from tests.support.decks import make_deck
from tests.support.registry import carded_fighter
from tests.support.ring import answer, follow_the_lesson, is_over

pytestmark = pytest.mark.slow

SMALL_PHONE = {"width": 360, "height": 640}
LEAST_STAGE = 110
ALWAYS = [".fighter", ".gauge", ".marks", ".timekeeper", ".stage-box"]
CHOOSING = [
    ".held .face",
    ".held .card-name",
    ".gist",
    ".dock .button",
    ".dock",
    ".advice",
    ".strip",
    ".blow",
]
CHOOSING += [".basic", ".spread-out", ".crew .face", ".corner-heading", ".bout-banner"]
RESULT = [".blow", ".verdict", "#result .button"]
# An element is in sight if it lies within the screen, and a tap near its middle or any corner would reach it.
OUT_OF_SIGHT = """(selectors) => selectors.flatMap((selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility())
    .flatMap((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1) return `${selector} is off`;
        const corners = [left + 4, right - 4].flatMap((x) => [[x, top + 4], [x, bottom - 4]]);
        return [...corners, [(left + right) / 2, (top + bottom) / 2]]
            .map((spot) => document.elementFromPoint(...spot))
            .filter((hit) => !(part.closest(".face") ?? part).contains(hit))
            .map((hit) => `${selector} is under .${hit?.className}`);
    }))"""
SHOWN = "(selectors) => selectors.filter((each) => document.querySelector(each)?.checkVisibility())"


def look(page, needed):
    """Check that no such part is out of sight on either phone, and return the kinds that both show."""
    # A new form's button ignores taps for a moment, lest a double tap answer it.
    expect(page.locator("form.too-soon")).to_have_count(0)
    shown = set(needed)
    for viewport in (PHONE, SMALL_PHONE):
        page.set_viewport_size(viewport)
        assert page.evaluate(OUT_OF_SIGHT, ALWAYS + needed) == [], viewport
        assert page.evaluate(SHOWN, ALWAYS) == ALWAYS
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, viewport["width"]]
        assert page.locator(".stage-box").bounding_box()["height"] >= LEAST_STAGE
        shown &= set(page.evaluate(SHOWN, needed))
    return shown


@pytest.fixture
def with_a_banner():
    def add(**kwargs):
        return [Addition(Place.BANNER, "bouts/trading/outcome.html", {"how": "none"})]

    drawing_page.connect(add)
    yield
    drawing_page.disconnect(add)


def test_a_whole_bout_fits_both_phones(visit, front_server, worker, player, reviewer, with_a_banner):
    fighter = carded_fighter(reviewer, "Maximiliana Featherstonehaugh-Okonkwo", "mma")
    entry = {"deck": make_deck(player, "mma", fighter=fighter.fighter_card_id).pk}
    adapter, dice = ADAPTERS["trading"], Dice("phones")
    terms = adapter.terms(player, {"title": False}, entry, dice)
    bout = Bout(game="trading", host=player, terms=terms, seed="phones")
    start_against_bot(
        bout, adapter.lineup(player, entry, terms, dice), "novice", adapter.bot_lineup(terms, dice)
    )
    page = visit(front_server.url, "player", path=bout.get_absolute_url(), viewport=SMALL_PHONE)

    seen = set()
    while not is_over(page):
        shown = look(page, CHOOSING)
        assert {".held .face", ".held .card-name", ".dock .button", ".strip"} <= shown
        seen |= shown
        answer(page)

    assert seen == set(CHOOSING)
    assert look(page, RESULT) == set(RESULT)


@pytest.mark.parametrize(("language", "you_win"), [("en", "You win"), ("th", "คุณชนะ")], ids=["en", "th"])
def test_the_lesson_fits_both_phones_from_one_press_to_the_campaign(
    visit, front_server, worker, language, you_win
):
    page = visit(front_server.url, viewport=SMALL_PHONE)
    page.set_extra_http_headers({"Accept-Language": language})
    page.goto("/play/lesson/")
    page.locator("main button").click()
    coached = []

    def check_accessibility():
        assert language != "en" or not list(faults_on(page))

    def check():
        coached.append(".advice" in look(page, CHOOSING))
        if page.locator(".crew").count():
            check_accessibility()

    follow_the_lesson(page, check)

    assert coached == [True] * 7
    assert look(page, RESULT) == set(RESULT)
    expect(page.get_by_role("heading", name=you_win)).to_be_visible()
    expect(page.locator("#result .button").first).to_have_attribute("href", "/campaign/")
    check_accessibility()


def test_cards_and_rolls_can_be_read_in_full_and_axe_finds_no_fault(visit, front_server, worker):
    page = visit(front_server.url, path="/play/lesson/", viewport=PHONE)
    page.get_by_role("button", name="Start the lesson").click()
    page.locator(".face:has([value=head-kick])").click()
    expect(page.locator("[data-detail]")).to_contain_text("Leaves your head open")
    # The list is laid over the ring, which the player may have scrolled away.
    page.locator(".hand").evaluate("(hand) => hand.scrollIntoView()")
    page.locator(".spread-out").click()
    assert page.evaluate(OUT_OF_SIGHT, [".held .about", ".spread-out", ".dock .button"]) == []
    expect(page.locator(".held .about").first).to_be_in_viewport(ratio=1)
    assert not list(faults_on(page))
    page.locator(".spread-out").click()
    answer(page)
    assert not list(faults_on(page))

    page.locator(".corner-blue .blow").click()

    expect(page.locator("#explanation .corner-blue .sum")).to_contain_text("Technique")
    assert not list(faults_on(page))


def test_a_part_that_is_covered_or_off_the_screen_is_caught(visit):
    page = visit("about:blank", viewport=SMALL_PHONE)
    page.goto("data:text/html,")
    page.set_content("""<!DOCTYPE html><p id="a" style="height: 50px">A</p>
        <p id="b" style="margin-top: 700px">B</p>
        <div class="lid" style="position: fixed; inset: 0 50% 0 0"></div>""")

    assert set(page.evaluate(OUT_OF_SIGHT, ["#a", "#b"])) == {"#a is under .lid", "#b is off"}
