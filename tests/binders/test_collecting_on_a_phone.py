"""A fan's whole journey, in Chromium at the width of a phone."""

import pytest
from playwright.sync_api import expect

from binders.print_runs.runs import print_run
from tests.support import PASSWORD
from tests.support.browser import PHONE
from tests.support.registry import carded_fighter, verified_title
from tests.support.trades import audit_problems, past_first_week, pulled_ids, scanned

pytestmark = pytest.mark.slow


def press(page, label):
    """Press a button or link, once the page is known not to scroll sideways."""
    main = page.locator("main")
    control = main.get_by_role("button", name=label).or_(main.get_by_role("link", name=label)).first
    expect(control).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    control.click()


def test_a_stranger_scans_a_card_opens_a_pack_trades_and_sees_the_copy_rise(
    visit, front_server, settings, monkeypatch, client, make_user, reviewer, rival
):
    settings.SITE_URL = front_server.url
    monkeypatch.setattr("common.background._works_in_place", True)
    mara = carded_fighter(reviewer, owner=make_user("mara"))
    past_first_week(rival)
    pulled_ids(rival, "jab", "cross")
    client.force_login(mara.owner)
    run = print_run(mara.owner, mara.fighter_card_id, 1)
    [(address, _x, _y)] = scanned(client.get(f"/print-runs/{run.pk}/cards.pdf").content, 2)

    fan = visit(front_server.url, path=address, viewport=PHONE)
    press(fan, "Claim this card")
    expect(fan.get_by_role("heading", name="It’s yours")).to_be_visible()
    press(fan, "Keep your account")
    fan.locator("[name=username]").fill("fan")
    for field in fan.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(fan, "Keep it")
    press(fan, "Open a free pack")
    press(fan, "Open the pack")
    expect(fan.locator(".pull")).to_have_count(5)

    fan.get_by_role("navigation", name="Sections").get_by_role("link", name="Binder").click()
    press(fan, "Trades")
    fan.get_by_label("Trade with").fill("Rival")
    press(fan, "Make an offer")
    fan.locator(".shelf.corner-blue label", has_text="Jab").click()
    fan.get_by_role("searchbox").fill("quill")
    expect(fan.locator(".shelf.corner-blue label")).to_have_count(1)
    fan.locator(".shelf.corner-red label", has_text="Mara Quill").first.click()
    press(fan, "Send the offer")
    expect(fan.get_by_role("heading", name="Your offer to rival")).to_be_visible()

    other = visit(front_server.url, "rival", path="/notifications/", viewport=PHONE)
    press(other, "fan has offered you a trade.")
    press(other, "Accept")
    expect(other.get_by_text("The copies have changed hands.")).to_be_visible()
    fan.reload()
    expect(fan.locator(".trade-side", has_text="You got")).to_contain_text("Jab")
    press(other, "See your binder")
    copy = other.locator(".copy", has_text="Mara Quill")
    expect(copy.locator(".card-rank")).to_have_text("Prospect")

    verified_title(reviewer, mara, "world")

    other.reload()
    expect(copy.locator(".card-rank")).to_have_text("World Champion")
    expect(copy.locator(".stamp")).to_have_text("No. 2 since Prospect")
    assert audit_problems() == []
