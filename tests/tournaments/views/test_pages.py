import csv
import io
from unittest.mock import ANY

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import Notification
from tests.support.browser import PHONE
from tournaments.models import Tournament

PAGES = ["", "bracket/", "matches/", "standings/", "projector/", "pairings/", "slips/", "results.json"]
DESK = ["desk/", "people/", "links/", "settings/", "log/", "standings.csv", "matches.csv"]


def queries(event, client):
    entry, match = event.entry("P1").pk, event.event.matches.filter(ready=True).first().pk
    pages = [
        f"/events/{event.id}/{page}" for page in [*PAGES, *DESK, f"entries/{entry}/", f"matches/{match}/"]
    ]
    routes = [f"{event.path}{route}/" for route in ("entries", "matches", "standings", "log", "export")]
    counts = []
    for path in ["/events/", *pages, *routes]:
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200, path
        counts.append(len(captured))
    return counts


@pytest.mark.parametrize("format", ["double_elimination", "swiss"])
def test_query_counts_do_not_grow_with_the_field(desk, client, organiser, format):
    client.force_login(organiser)
    counts = []
    for field in (4, 12):
        event = desk(field, format=format, automatic=True)
        event.favourites_win()
        counts.append(queries(event, client))

    assert counts[0] == counts[1]


@pytest.mark.parametrize("game", ["trading", "fightcard", "fisto"])
def test_every_page_stands_before_the_start_and_after_a_cancellation(desk, client, organiser, game):
    client.force_login(organiser)
    event = desk(2, accounts=[organiser], game=game, start=False)
    paths = [f"/events/new/?game={game}", *(f"/events/{event.id}/{page}" for page in PAGES + DESK)]

    assert {client.get(path).status_code for path in paths} == {200}
    event.do("start")
    event.do("cancel")
    assert {client.get(path).status_code for path in paths} == {200}
    assert event.post("timer").json()["code"] == "cancelled"


def test_a_poll_with_nothing_new_costs_one_query(desk, client, django_assert_num_queries):
    event = desk(4)
    headers = {"Event-Version": str(event.event.version)}

    with django_assert_num_queries(1):
        assert client.get(f"/events/{event.id}/bracket/", headers=headers).status_code == 204
    event.beat("P1", "P4")
    assert client.get(f"/events/{event.id}/bracket/", headers=headers).status_code == 200


def test_a_large_bracket_is_drawn_a_section_at_a_time(desk):
    event = desk(130)

    def columns(query):
        [tree] = event.page(f"bracket/?{query}").context["trees"]
        return [(len(column.matches), column.matches[0].position) for column in tree.columns]

    assert columns("main_part=2") == [(64, 65), (32, 33), (16, 17), (8, 9), (4, 5), (2, 3), (1, 2)]
    assert columns("main=6") == [(4, 1), (2, 1), (1, 1)]


def test_the_cut_line_passes_over_those_who_have_dropped(desk):
    event = desk(6, format="swiss", cut=4)
    event.do(event.about("P2", "drop"))

    assert event.page("standings/").context["last_in_the_cut"] == event.entry("P5").pk


def test_each_number_in_the_standings_shows_its_working(desk):
    event = desk(3, format="swiss", automatic=True)
    event.favourites_win()
    event.favourites_win()

    entry = event.client.get(f"{event.path}entries/{event.entry('P1').pk}/").json()
    points, opponents, *_ = entry["workings"]

    assert [term["text"] for term in points["terms"]] == ["Round 1: beat P2", "Round 2: beat P3"]
    assert [term["value"] for term in opponents["terms"]] == ["3/6 = 50.00%"] * 2
    assert (opponents["value"], event.standings("tiebreaks")["P1"]["opponents"]) == ("50.00%", 0.5)


def test_names_stay_text_in_pages_and_spreadsheets(desk):
    event = desk(start=False)
    event.do("guests", text="=1+1\nAl <b>Bold</b>")
    event.do("start")
    event.favourites_win()

    rows = list(csv.reader(io.StringIO(event.page("standings.csv").content.decode("utf-8-sig"))))
    assert [row[:2] for row in rows[1:]] == [["1", "'=1+1"], ["2", "Al <b>Bold</b>"]]
    assert not [page for page in PAGES[:-1] if "<b>Bold" in event.page(page).text]


def test_a_refused_form_keeps_what_was_typed(desk, client, organiser):
    client.force_login(organiser)
    event = desk(2)
    judge = next(iter(event.event.hosting.game.judges))
    route = f"/events/{event.id}/matches/{event.match('P1', 'P2')['id']}/result/"

    assert "Kept Open" in client.post("/events/new/", {"name": "Kept Open", "cut": "4"}).text
    assert "Ola,South" in client.post(f"/events/{event.id}/guests/", {"text": "Zoe,North\nOla,South"}).text
    assert 'value="ten-nine"' in client.post(route, {f"card-{judge}-1": "ten-nine"}).text
    people = {"next": f"/events/{event.id}/people/"}
    invite, rename = f"/events/{event.id}/desk/invite/", f"/events/{event.id}/{event.about('P1', 'rename')}/"
    assert 'value="ana, nobdy"' in client.post(invite, people | {"usernames": "ana, nobdy"}).text
    assert 'value="p2"' in client.post(rename, people | {"name": "p2"}).text
    client.force_login(event.entry("P1").user)
    assert client.post(invite, people | {"usernames": ""}).status_code == 403


def test_an_organiser_runs_a_nine_player_swiss_with_a_drop_a_correction_and_a_top_four(
    live_server, visit, organiser
):
    page = visit(live_server.url, "organiser")

    def press(name, within=page):
        with page.expect_navigation():
            within.get_by_role("button", name=name).first.click()

    def go(tab):
        with page.expect_navigation():
            page.locator(".event-tabs").get_by_role("link", name=tab).click()

    def red_corners_win():
        for _ in range(page.locator(".quick-result").count()):
            press("wins", page.locator(".quick-result"))

    page.goto("/events/new/")
    page.get_by_label("Name").fill("Club Night")
    page.get_by_label("Played", exact=True).select_option("table")
    page.get_by_label("Format").select_option("swiss")
    page.get_by_label("Rounds", exact=True).fill("3")
    page.get_by_label("Top cut").fill("4")
    press("Open sign-up")
    page.get_by_label("Names, one a line").fill("Ada\nBo\nCy\nDee\nEli\nFay\nGus\nHal\nIvy")
    press("Add guests")
    go("Desk")
    press("Start the event")
    press("Publish the round")

    event = Tournament.objects.get()
    phone = visit(live_server.url, viewport=PHONE)
    phone.goto(f"/events/guest/{event.entries.get(display_name='Ada').key}/")
    phone.get_by_role("button", name="That is me").click()
    expect(phone.locator("#news")).to_contain_text("Round 1 · Table 1")
    red_corners_win()

    with page.expect_navigation():
        page.locator("a.tie", has_text="Ada").click()
    page.get_by_label("Eli wins").check()
    press("Preview the correction")
    expect(page.locator("main")).to_contain_text("Corrected Ada v Eli from “Ada wins” to “Eli wins”")
    press("Go ahead")
    expect(page.locator(".match-bill")).to_contain_text("Eli wins")
    go("People")
    press("Drop", page.locator(".people > li", has_text="Hal"))
    go("Desk")
    press("Pair the round")
    expect(page.locator(".draft")).not_to_contain_text("Hal")
    press("Publish the round")
    expect(phone.locator("#news")).to_contain_text("Round 2")
    phone.close()
    red_corners_win()
    press("Pair the round")
    press("Publish the round")
    red_corners_win()
    press("Make the cut")
    red_corners_win()
    red_corners_win()
    go("Overview")

    expect(page.locator(".podium li")).to_have_count(4)
    expect(page.locator(".podium .place-1")).to_contain_text("Bo")
    event.refresh_from_db()
    assert [row.place for row in event.ranking] == [1, 2, 3, 3, 5, 6, 7, 8, 9]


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


def test_a_starting_time_is_typed_and_shown_in_the_viewers_zone(live_server, visit, organiser):
    page = visit(live_server.url, "organiser")
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Kolkata"})
    page.goto("/events/new/")
    page.get_by_label("Name").fill("Monsoon Cup")
    page.get_by_label("Starts").fill("2099-07-01T10:15")
    page.get_by_role("button", name="Open sign-up").click()

    expect(page.locator("time")).to_contain_text("10:15")
    assert Tournament.objects.get().starts_at.isoformat() == "2099-07-01T04:45:00+00:00"
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_label("Starts")).to_have_value("2099-07-01T10:15")


def test_saving_the_settings_page_unchanged_keeps_the_line_ups(desk, client, organiser):
    event = desk(start=False)
    event.do("join", deck="boxing")
    client.force_login(organiser)
    form = {"name": "Test Open", "rules": "striking", "purse": "60", "top_tier": "", "title_final": "false"}

    assert client.post(f"/events/{event.id}/settings/", form).status_code == 302
    assert event.entry("organiser").lineup


def test_a_dispute_leads_the_desk_and_its_players_learn_the_ruling(desk, organiser, player, rival):
    event = desk(2, accounts=[player, rival], format="swiss", automatic=True)
    opponent, match = event.entry("P1").user, event.match("player", "P1")["id"]
    for user, name in ((player, "player"), (opponent, "P1")):
        event.do(f"matches/{match}/report", user, winner=event.entry(name).pk)

    assert "The reports from table 1 disagree" in event.page("desk/", organiser).text
    event.beat("P1", "player")
    event.beat("rival", "P2")
    told = Notification.objects.filter(text="Test Open: the organiser has ruled on round 1, match 1.")
    assert {each.user for each in told} == {player, opponent}
    assert not rival.notifications.filter(text__contains="ruled").exists()
    event.beat("P1", "rival")
    assert "Round 2</a>: P1 wins." in event.page(user=rival).text


def test_the_guests_links_warn_when_no_phone_could_open_them(desk, organiser, settings):
    event = desk(2, start=False)
    assert "only on this computer" in event.page("links/", organiser).text

    settings.SITE_URL = "http://192.168.1.20:8000"
    assert "only on this computer" not in event.page("links/", organiser).text


def test_settings_saved_from_an_old_page_keep_what_was_changed_meanwhile(live_server, visit, desk):
    event = desk(
        2,
        start=False,
        format="swiss",
        tiebreaks=["wins", "bouts"],
        starts_at="2099-07-01T04:45:00Z",
        rated=False,
    )
    page = visit(live_server.url, "organiser")
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Kolkata"})
    page.goto(f"/events/{event.id}/settings/")
    meanwhile = {"cap": 8, "starts_at": "2099-07-02T04:45:00Z", "clubs_apart": True, "automatic": True}
    before = event.client.patch(event.path, meanwhile).json()

    page.get_by_label("Name").fill("Late Show")
    page.get_by_role("button", name="Save").click()

    expect(page.locator("main")).to_contain_text("The settings are saved")
    assert event.client.get(event.path).json() == before | {"name": "Late Show", "version": ANY}


def test_a_setting_that_the_start_has_since_fixed_is_refused_and_not_ignored(desk):
    event = desk(2)

    assert "these are fixed: format" in event.press("settings", name="Test Open", format="swiss").text
