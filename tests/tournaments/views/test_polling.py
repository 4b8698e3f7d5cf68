"""Event pages that update themselves while they are open."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_a_poll_with_nothing_new_costs_one_query(desk, client, django_assert_num_queries):
    event = desk(4)
    headers = {"Event-Version": str(event.event.version)}

    with django_assert_num_queries(1):
        assert client.get(f"/events/{event.id}/bracket/", headers=headers).status_code == 204
    event.beat("P1", "P4")
    assert client.get(f"/events/{event.id}/bracket/", headers=headers).status_code == 200


@pytest.mark.slow
def test_news_waits_for_a_half_filled_form_and_the_page_says_so(live_server, visit, desk, player):
    event = desk(2, start=False)
    page = visit(live_server.url, "organiser")
    page.goto(f"/events/{event.id}/people/")
    names, notice = page.get_by_label("Names, one a line"), page.locator("#held-back")
    with page.expect_response(lambda reply: reply.status == 204):
        names.fill("Ada")
    expect(notice).to_be_hidden()

    event.do("join", by=player)

    expect(notice).to_be_visible()
    expect(names).to_have_value("Ada")
    notice.get_by_role("link").click()
    expect(page.locator(".people")).to_contain_text("player")
    expect(notice).to_be_hidden()


def test_a_guests_page_follows_the_match_after_a_report(live_server, visit, desk):
    event = desk(4)
    event.beat("P2", "P3")
    phone = visit(live_server.url, viewport=PHONE)
    phone.goto(f"/events/guest/{event.entry('P1').key}/")
    phone.get_by_role("button", name="That is me").click()
    phone.get_by_role("button", name="P1 wins").click()
    expect(phone.locator("main")).to_contain_text("Your report is in")

    event.beat("P1", "P4")

    expect(phone.locator("#news")).to_contain_text("Final")
    assert "Your report is in" not in phone.locator("main").inner_text()
