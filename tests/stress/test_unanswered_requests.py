"""A request that is never answered must not stop a player's page, whose clock runs on."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from bouts.services import play
from tests.support import wait_until
from tests.support.bouts import prompt_of, start_bout
from tests.support.memory_cap import memory_cap

pytestmark = pytest.mark.slow
LOST = "The connection is lost"
# Keeps the page's streams, and lets a test make them deaf, as a network that silently drops packets does.
DEAFEN = """{
    const streams = [];
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            streams.push(this);
        }
    };
    window.deafen = () => streams.forEach((stream) => stream.close());
}"""


@contextmanager
def swallow_one(page, pattern):
    """Leave the page's next such request unanswered for ever, and wait until it has been made."""
    swallowed = []
    page.route(pattern, lambda route: swallowed.append(route), times=1)
    yield
    # `expect_request` could report one that left before the route was set. Handlers run during any call.
    wait_until(lambda: page.evaluate("true") and swallowed)


def says_so_and_recovers(page, seconds):
    """Let the page wait, by its own clock, for well under the shortest clock of a bout."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + seconds)
    expect(page.get_by_text(LOST)).to_be_visible()
    page.clock.resume()
    expect(page.get_by_text(LOST)).to_be_hidden()


def test_a_page_recovers_from_a_stream_or_a_choice_that_is_never_answered(
    visit, front_server, worker, player, rival
):
    visit.allow("htmx:(afterRequest|timeout)")
    bout = start_bout(player, rival, clock_seconds=600)
    page = visit(front_server.url, "player")
    page.clock.install()
    page.add_init_script(DEAFEN)

    with swallow_one(page, f"**/bouts/{bout.pk}/stream/*"):
        page.goto(bout.get_absolute_url())
    says_so_and_recovers(page, 6)

    page.evaluate("deafen()")
    play.choose(rival, bout.pk, "r1-e1", prompt_of(bout, rival)["default"])
    says_so_and_recovers(page, 9)
    expect(page.locator("#readiness-blue")).to_have_text("Ready")

    with swallow_one(page, "**/choose/"):
        page.get_by_role("button", name="Lock in").click()
    expect(page.get_by_text("did not reach the server")).to_be_visible()
    page.get_by_role("button", name="Lock in").click()
    expect(page.locator("form[data-prompt=r1-e2]")).to_be_visible()


def test_a_page_recovers_from_a_poll_that_is_never_answered(visit, live_server, worker, player, rival):
    bout = start_bout(player, rival, clock_seconds=600)
    page = visit(live_server.url, "player")
    page.clock.install()
    page.goto(bout.get_absolute_url())

    with memory_cap(400):
        with swallow_one(page, f"**/bouts/{bout.pk}/stream/*"):
            pass
        play.choose(rival, bout.pk, "r1-e1", prompt_of(bout, rival)["default"])
        says_so_and_recovers(page, 6)

        expect(page.locator("#readiness-blue")).to_have_text("Ready")
