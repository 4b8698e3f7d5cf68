"""Event pages that update themselves while they are open."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_a_page_of_the_last_release_is_told_to_load_again(desk, client):
    reply = client.get(f"/events/{desk(4).id}/bracket/", headers={"Event-Version": "1"})

    assert reply["HX-Refresh"] == "true"


@pytest.mark.slow
def test_news_waits_for_a_half_filled_form_and_the_page_says_so(front_server, visit, desk, player):
    event = desk(2, start=False)
    page = visit(front_server.url, "organiser")
    with page.expect_response(f"**/events/{event.id}/stream/*"):
        page.goto(f"/events/{event.id}/people/")
    names, notice = page.get_by_label("Names, one a line"), page.locator("#held-back")
    names.fill("Ada")
    expect(notice).to_be_hidden()

    event.do("join", by=player)

    expect(notice).to_be_visible()
    expect(names).to_have_value("Ada")
    notice.get_by_role("link").click()
    expect(page.locator(".people")).to_contain_text("player")
    expect(notice).to_be_hidden()


def test_a_guests_page_follows_the_match_after_a_report(front_server, visit, desk):
    event = desk(4)
    event.beat("P2", "P3")
    phone = visit(front_server.url, viewport=PHONE)
    phone.goto(f"/events/guest/{event.entry('P1').key}/")
    phone.get_by_role("button", name="That is me").click()
    phone.get_by_role("button", name="P1 wins").click()
    expect(phone.locator("main")).to_contain_text("Your report is in")

    event.beat("P1", "P4")

    expect(phone.locator("#news")).to_contain_text("Final")
    assert "Your report is in" not in phone.locator("main").inner_text()


def test_the_projector_turns_to_its_next_page_by_itself(front_server, visit, desk, monkeypatch):
    monkeypatch.setattr("tournaments.views.projector_and_print._NAMES_A_SCREEN", 4)
    event = desk(6, format="swiss", automatic=True)
    page = visit(front_server.url)
    page.clock.install()
    page.goto(f"/events/{event.id}/projector/")
    expect(page.locator(".calls li")).to_have_count(4)

    page.clock.fast_forward(10_000)

    expect(page.locator(".calls li")).to_have_count(2)
    expect(page.locator(".pager")).to_contain_text("Page 2 of 2")
