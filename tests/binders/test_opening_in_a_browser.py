"""Opening a pack in Chromium on a phone, with scripts and without."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

pytestmark = pytest.mark.slow


def test_a_visitor_turns_five_cards_one_at_a_time_and_finds_them_in_a_binder(visit, live_server):
    page = visit(live_server.url, path="/packs/", viewport=PHONE)
    page.get_by_role("button", name="Open the pack").click()
    turn, faces = page.locator("[data-turn]"), page.locator(".pull-front:visible")
    expect(turn).to_be_in_viewport(ratio=1)
    expect(faces).to_have_count(0)

    page.locator(".pulls").click()
    expect(faces).to_have_count(1)
    expect(page.locator("[data-turned]")).to_contain_text("No. 1")
    for _ in range(5):
        turn.click()

    expect(page.get_by_role("link", name="See your binder")).to_be_focused()
    expect(faces).to_have_count(5)
    page.reload()
    expect(faces).to_have_count(5)
    page.get_by_role("link", name="See your binder").click()
    expect(page.locator(".binder-figures")).to_contain_text("Copies 5", use_inner_text=True, ignore_case=True)


def test_without_scripts_the_five_cards_lie_face_up(browser, live_server):
    with browser.new_context(base_url=live_server.url, viewport=PHONE, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto("/packs/")
        page.get_by_role("button", name="Open the pack").click()

        expect(page.locator(".pull-front:visible")).to_have_count(5)
        expect(page.locator("[data-turn]")).to_be_hidden()
