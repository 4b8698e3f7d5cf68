"""A newcomer's way from the lobby to a campaign's first win and its pack, in Chromium on a phone."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from binders.services.earning import bout_cause
from campaign.progress import Progress
from tests.support.accessibility import faults_on
from tests.support.browser import PHONE
from tests.support.ring import answer, is_over

pytestmark = pytest.mark.slow

# The first attack in the hand mostly wins the first fight. A change of balance may cost it an attempt.
MOST_ATTEMPTS = 4


def press(page, label):
    main = page.locator("main")
    main.get_by_role("button", name=label).or_(main.get_by_role("link", name=label)).first.click()


def wins(page):
    while not is_over(page):
        answer(page)
    return page.get_by_role("heading", name="You win").is_visible()


def test_a_visitor_wins_a_first_fight_and_opens_its_pack(visit, front_server, worker):
    page = visit(front_server.url, path="/play/", viewport=PHONE)
    press(page, "Campaign")
    page.locator("button[value=house-kickboxing]").click()
    expect(page.locator("#corner")).to_contain_text("Played by the Jabber bot")
    expect(page.get_by_role("button", name="Ring the bell")).to_be_in_viewport(ratio=1)
    press(page, "Ring the bell")
    expect(page.locator(".bout-banner")).to_contain_text("Campaign fight 1 of 12")
    for _ in range(MOST_ATTEMPTS):
        if wins(page):
            break
        press(page, "Back to your corner")
        press(page, "Fight again")
    expect(page.get_by_role("link", name="On to the next fight")).to_be_in_viewport(ratio=1)

    press(page, "Open your pack")
    press(page, "Open the pack")
    press(page, "Show all")
    press(page, "Open the next pack")
    press(page, "Show all")
    expect(page.get_by_role("heading", name="Earned pack")).to_be_visible()
    expect(page.locator(".pull")).to_have_count(5)
    guest = User.objects.get()
    won = Progress.of(guest).steps[0].won_in
    assert {pack.cause for pack in guest.packs.exclude(opened_at=None)} == {"starting", bout_cause(won.pk)}

    press(page, "Play a bout")
    press(page, "Campaign")
    expect(page.locator("#corner")).to_contain_text("Fight 2 · Small halls")
    expect(page.get_by_role("link", name="Cleared: fight 1")).to_have_attribute(
        "href", won.get_absolute_url()
    )
    assert list(faults_on(page)) == []
