"""The main pages in Chromium, at both widths: axe, the console, and nothing wider than the screen."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults_on
from tests.support.bouts import start_bout
from tests.support.filled_site import FilledSite

PAGES = {
    None: [
        *("/", "/accounts/signup/", "/fighters/", "/fighters/{profile}/", "/cards/", "/cards/{card}/"),
        *("/rules/trading/", "/rules/fightcard/", "/rules/fisto/", "/rankings/", "/events/"),
        *("/fighters/{profile}/compare/", "/fighters/{profile}/compare/{unclaimed}/"),
        "/claim/{printed_code}/",
        *(
            "/embed/events/{event_ahead}/bracket/",
            "/embed/bouts/{bout}/",
            "/embed-code/events/{event}/standings/",
        ),
        "/api/v1/docs/#/Bouts/boutsCreate",
    ],
    "owner": [
        "/account/tokens/",
        *("/account/", "/language/", "/my-card/", "/my-card/add/entry/", "/imports/{upload}/"),
        *("/", "/feed/", "/feed/following/"),
        *("/packs/", "/packs/{pack}/", "/binder/", "/binder/sets/gym/{gym}/", "/copies/{own_copy}/"),
        *("/trades/", "/trades/{received_trade}/", "/trades/{received_trade}/counter/"),
        "/print-runs/{print_run}/",
        *("/webhooks/new/", "/webhooks/{webhook}/"),
        *("/decks/", "/decks/{deck}/", "/decks/{deck}/build/"),
        *("/campaign/", "/campaign/start/", "/daily/"),
        *("/play/", "/play/new/", "/bouts/{bout}/", "/bouts/{fightcard}/", "/bouts/{fisto}/"),
        *("/bouts/{finished_bout}/", "/bouts/{finished_bout}/replay/", "/events/{event}/"),
    ],
    "organiser": [
        *("/events/new/", "/events/{event}/desk/", "/events/{event}/people/"),
        *("/events/{event}/standings/", "/events/{event_ahead}/bracket/"),
        *("/leagues/{league}/", "/leagues/{league}/roster/{league_guest}/", "/events/{league_night}/people/"),
    ],
    "manager": [
        *("/organisations/{gym}/", "/organisations/{gym}/manage/", "/organisations/{gym}/sheets/{sheet}/"),
        "/consent/{roster_code}/",
    ],
    "reviewer": ["/admin/", "/admin/registry/queue/", "/admin/registry/recordentry/add/"],
}


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_main_pages_have_no_serious_fault(visit, live_server):
    site = FilledSite()
    tables = {
        game: start_bout(site.owner, site.users["opponent"], game=game).pk for game in ("fightcard", "fisto")
    }
    faults = []
    for username, paths in PAGES.items():
        page = visit(live_server.url, username)
        for path in paths:
            assert page.goto(path.format(**site.ids, **tables)).ok, path
            if path.startswith("/api/"):
                page.get_by_role("button", name="Execute").wait_for()
            faults += [f"{path}: {fault}" for fault in faults_on(page)]
        page.close()

    assert not faults, "\n".join(faults)


def test_the_admins_person_pickers_are_named_even_if_they_are_built_late(visit, live_server, reviewer):
    page = visit(live_server.url, reviewer.username)
    # jQuery starts from a timer, which on a busy machine fires after the page has loaded.
    page.add_init_script("const soon = setTimeout; setTimeout = (work, wait = 0) => soon(work, wait + 500)")
    page.goto("/admin/registry/recordentry/add/")

    expect(page.get_by_role("combobox", name="Fighter")).to_contain_class("select2-selection")


def test_a_page_that_cannot_be_read_is_caught(visit):
    page = visit("about:blank")
    page.goto('data:text/html,<html lang="en"><title>A</title><p style="color: snow; width: 500px">Faint</p>')

    assert [fault.partition(":")[0] for fault in faults_on(page)] == [
        "color-contrast at 1280 px",
        "color-contrast at 390 px",
        "wider than 390 px",
    ]
