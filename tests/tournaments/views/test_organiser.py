"""Running an event from the desk and the list of people."""

import pytest
from playwright.sync_api import expect

from accounts.models import Notification
from tests.support.browser import PHONE
from tests.support.news import told
from tests.tournaments.helpers import statuses
from tournaments.models import Tournament
from tournaments.services import results, rounds


def test_a_refused_form_keeps_what_was_typed(desk, client, organiser):
    client.force_login(organiser)
    event = desk(2)
    judge = next(iter(event.event.adapter.game.judges))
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


@pytest.mark.slow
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
    # The rest of the Swiss would only press the same buttons again.
    while event.step != "cut":
        if event.step == "pair":
            rounds.pair(organiser, event.pk)
            rounds.publish(organiser, event.pk)
        for match in event.matches.filter(ready=True):
            results.enter(organiser, event.pk, match.pk, winner=match.sides[0])
        event.refresh_from_db()
    go("Desk")
    press("Make the cut")
    red_corners_win()
    red_corners_win()
    go("Overview")

    expect(page.locator(".podium li")).to_have_count(4)
    expect(page.locator(".podium .place-1")).to_contain_text("Bo")
    event.refresh_from_db()
    assert [row.place for row in event.ranking] == [1, 2, 3, 3, 5, 6, 7, 8, 9]


def test_a_dispute_leads_the_desk_and_its_players_learn_the_ruling(desk, organiser, player, rival):
    event = desk(2, accounts=[player, rival], format="swiss", automatic=True)
    opponent, match = event.entry("P1").user, event.match("player", "P1")["id"]
    for user, name in ((player, "player"), (opponent, "P1")):
        event.do(f"matches/{match}/report", user, winner=event.entry(name).pk)

    assert "The reports from table 1 disagree" in event.page("desk/", organiser).text
    event.beat("P1", "player")
    event.beat("rival", "P2")
    ruled = "Test Open: the organiser has ruled on round 1, match 1."
    assert {each.user for each in Notification.objects.all() if each.text == ruled} == {player, opponent}
    assert not told(rival, "ruled")
    event.beat("P1", "rival")
    assert "Round 2</a>: P1 wins." in event.page(user=rival).text


def test_the_people_page_invites_accounts_adds_bots_and_appoints_an_organiser(desk, player, rival, reviewer):
    event = desk(mode="online", start=False)

    event.press("desk/invite", usernames="player, rival")
    event.press("desk/bots", bot="novice", count=2)
    event.press("desk/appoint", username="reviewer")

    assert statuses(event) == {
        "Novice bot 1": "entered",
        "Novice bot 2": "entered",
        "player": "invited",
        "rival": "invited",
    }
    assert reviewer in event.event.organisers.all()


def test_the_desk_names_who_has_not_accepted_and_an_invitation_lapses_with_the_event(desk, organiser, player):
    event = desk(2, start=False)
    event.do("invite", usernames=["player"])
    assert "unless they accept before the start: player." in event.page("desk/", organiser).text

    event.do("start")
    assert "Ask for a late entry" in event.page(user=player).text
    event.favourites_win()
    assert "You are invited" not in event.page(user=player).text


def test_a_late_guest_who_would_void_a_match_is_added_once_that_is_confirmed(desk):
    event = desk(2)

    preview = event.press("guests", text="P3").context["preview"]
    assert "P3" not in statuses(event)

    event.press("guests", text="P3", confirm=preview.token)
    assert statuses(event)["P3"] == "entered"
