"""What happens at a table while its page is open reaches the screen of a phone, with no reload."""

import pytest
from playwright.sync_api import expect

from bouts.services import lobby
from games.hosted import GAMES
from tests.support.bouts import beat, start_bout
from tests.support.browser import PHONE

pytestmark = pytest.mark.slow


def test_a_missed_clock_comes_into_view_and_the_bout_can_then_be_called_off(
    front_server, visit, clock, player, rival
):
    page = visit(front_server.url, "player", viewport=PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    for game in GAMES:
        bout = start_bout(player, rival, game=game, youngest="rival")
        page.goto(bout.get_absolute_url())
        page.locator("footer").scroll_into_view_if_needed()

        clock.run(seconds=60)

        expect(page.locator("#notices").get_by_text("Time ran out for rival")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Call the bout off").click()
        expect(page.locator("#result")).to_contain_text("called off")
        expect(page.locator("#terms")).to_contain_text("Unrated")


def test_a_rematch_offer_comes_into_view_and_goes_when_it_is_withdrawn(
    front_server, visit, worker, player, rival
):
    page = visit(front_server.url, "rival", viewport=PHONE)
    accept = page.get_by_role("button", name="Accept the rematch")
    for game in GAMES:
        last = beat(player, rival, game=game)
        page.goto(last.get_absolute_url())
        page.locator("footer").scroll_into_view_if_needed()

        offer = lobby.rematch(player, last.pk)
        expect(accept).to_be_in_viewport(ratio=1)

        lobby.leave_table(player, offer.pk)
        expect(accept).to_have_count(0)
