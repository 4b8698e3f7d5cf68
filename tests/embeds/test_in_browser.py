"""Embeds in a page that is served from a second origin on loopback."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect
from starlette.responses import HTMLResponse

from bouts.services import play
from tests.support.bouts import play_out, start_bout
from tests.support.events import Desk
from tests.support.front import FrontServer

GREEN = (0, 128, 0)
READS = (
    """async ([address, options]) => fetch(address, options).then((reply) => reply.status, () => "blocked")"""
)
HEARS = """(address) => new Promise((heard) => {
    const stream = new EventSource(address);
    stream.onmessage = ({ data }) => { stream.close(); heard(JSON.parse(data).name); };
})"""


@pytest.mark.slow
def test_a_shops_page_shows_embeds_that_follow_play_and_cannot_frame_the_site(
    visit, front_server, settings, player, rival
):
    settings.SITE_URL = site = front_server.url
    desk, bout = Desk(player, 4), start_bout(player, rival, game="fightcard")
    page, codes = visit(site, "player"), []
    for path in (f"/events/{desk.id}/bracket/", f"/bouts/{bout.pk}/"):
        page.goto(path)
        page.get_by_role("link", name="Embed").click()
        codes.append(page.locator("#code").inner_text())
    shops_page = f"""<!DOCTYPE html><link rel="icon" href="data:,">
        <body style="background: rgb{GREEN}; color-scheme: dark">{"".join(codes)}
        <iframe src="{site}/account/"></iframe>"""
    visit.allow("frame-ancestors", "CORS policy", "ERR_FAILED")

    # Another port is another origin but the same site, so the browser does send the session's cookie.
    with FrontServer(HTMLResponse(shops_page)) as shop:
        with page.expect_console_message(lambda message: "frame-ancestors 'none'" in message.text):
            page.goto(shop.url)
        bracket, overlay = (page.frame_locator("iframe").nth(number) for number in (0, 1))
        final = bracket.locator(".tree-round").last
        expect(bracket.get_by_role("heading", name="Test Open")).to_be_visible()
        expect(overlay.get_by_text("Turn 1", exact=True)).to_be_visible()
        expect(final).not_to_contain_text("P4")

        desk.beat("P4", "P1")
        play.concede(rival, bout.pk)
        play_out(bout)

        expect(final).to_contain_text("P4")
        expect(overlay.get_by_text("player wins")).to_be_visible()
        with Image.open(BytesIO(page.locator("iframe").nth(1).screenshot())) as picture:
            assert picture.convert("RGB").getpixel((3, 3)) == GREEN
        event = f"{site}/api/v1/tournaments/{desk.id}/"
        tries = ({}, {"credentials": "include"}, {"headers": {"Authorization": "Token 0"}})
        assert [page.evaluate(READS, [event, options]) for options in tries] == [200, "blocked", "blocked"]
        assert page.evaluate(HEARS, f"{event}stream/") == "Test Open"
        page.close()
