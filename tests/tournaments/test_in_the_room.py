"""Slips, pairings and phones at an event that is played in person."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from decks.services.editing import create_deck, starter_ids
from games.trading.enums import Discipline
from tests.support.browser import PHONE


def enter(event, **form):
    return event.press(f"matches/{event.match('P1', 'P2')['id']}/result", **form)


def test_a_draw_of_one_each_has_no_drawn_bout(desk, organiser):
    event = desk(2, format="swiss", best_of=3, automatic=True)
    [button] = re.findall(r'value="([^"]+)">Draw 1–1', event.page("desk/", organiser).text)

    enter(event, outcome=unescape(button))

    assert event.match("P1", "P2")["result"] == {
        "places": [1, 1],
        "how": "played",
        "wins": [1, 1],
        "draws": 0,
    }


@pytest.mark.parametrize(
    ("format", "red", "blue", "drawn", "summary"),
    [
        ("swiss", 1, 0, 2, "P1 wins 1–0, with 2 drawn bouts"),
        ("swiss", 1, 2, 1, "P2 wins 2–1, with 1 drawn bout"),
        ("swiss", 1, 1, 1, "Draw 1–1, with 1 drawn bout"),
        ("swiss", 0, 0, 3, "Draw 0–0, with 3 drawn bouts"),
        ("swiss", 0, 0, 0, "Draw"),
        ("single_elimination", 2, 0, 2, "P1 wins 2–0, with 2 drawn bouts"),
        ("single_elimination", 1, 1, 3, "P1 goes through as the higher seed"),
    ],
)
def test_a_slip_is_entered_as_it_is_written(desk, format, red, blue, drawn, summary):
    event = desk(2, format=format, best_of=3, automatic=True)

    enter(event, red=red, blue=blue, drawn=drawn or "")

    match = event.match("P1", "P2")
    assert (match["result"]["wins"], match["result"]["draws"], match["summary"]) == (
        [red, blue],
        drawn,
        summary,
    )


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"red": 2, "blue": 2}, "cannot end 2–2"),
        ({"red": 2}, "Give the bouts won by each"),
        ({"red": 2, "blue": 1, "outcome": "wins=0&wins=2"}, "not both"),
    ],
)
def test_a_slip_that_cannot_be_right_is_refused_and_stays_as_typed(desk, form, cause):
    event = desk(2, format="swiss", best_of=3, automatic=True)

    page = enter(event, **form).text

    assert cause in page
    assert 'name="red" value="2"' in page
    assert event.match("P1", "P2")["result"] is None


def test_a_drop_ticked_on_the_last_slip_is_left_out_of_the_next_round(desk):
    event = desk(4, format="swiss", automatic=True)
    event.beat("P2", "P4")

    event.press(f"matches/{event.match('P1', 'P3')['id']}/result", red=1, blue=0, drop=event.entry("P1").pk)

    assert (event.match("P1", "P3")["summary"], event.entry("P1").status) == ("P1 wins", "dropped")
    assert event.read("matches", round=2, entry=event.entry("P1").pk) == []


@pytest.mark.parametrize("format", ["swiss", "round_robin", "single_elimination", "double_elimination"])
@pytest.mark.parametrize("page", ["pairings/", "projector/"])
def test_pairings_in_mid_round_list_everybody_once(desk, format, page):
    event = desk(7, format=format, automatic=True)
    event.beat(*event.ready()[0])

    listed = re.findall(r'(?:<th scope="row">|<span>)(P\d)', event.page(page).text)

    assert listed == [f"P{number}" for number in range(1, 8)]


def swiss_cut_with_the_lower_seeds_on_top(desk):
    event = desk(4, format="swiss", rounds=1, cut=2, automatic=True)
    event.beat("P3", "P1")
    event.do(f"matches/{event.match('P2', 'P4')['id']}/result", wins=[0, 0], draws=1)
    return event


def test_a_cut_shows_each_players_place_in_it(desk):
    event = swiss_cut_with_the_lower_seeds_on_top(desk)

    assert re.findall(r'<i>(\d)</i><span title="(P\d)"', event.page("bracket/").text) == [
        ("1", "P3"),
        ("2", "P2"),
    ]
    assert [side["seed"] for side in event.match("P2", "P3")["sides"]] == [1, 2]
    assert [side["seed"] for side in event.match("P1", "P3")["sides"]] == [1, 3]


def test_three_drawn_bouts_in_a_cut_send_through_whoever_placed_higher_in_it(desk):
    event = swiss_cut_with_the_lower_seeds_on_top(desk)

    assert (
        event.do(f"matches/{event.match('P2', 'P3')['id']}/result", draws=3)["winner"] == event.entry("P3").pk
    )


def test_a_podium_from_tables_shows_points(desk):
    event = desk(4, game="fisto", format="swiss", table_size=4, rounds=1, automatic=True)
    event.do(f"matches/{event.read('matches')[0]['id']}/result", places=[1, 2, 3, 4])

    for page in ("", "projector/"):
        podium = event.page(page).text.split('class="podium"')[1].split("</ol>")[0]
        assert re.findall(r"(\d) points", podium) == ["4", "3", "2"]


def test_the_entered_deck_is_named_and_chosen_and_only_its_owner_and_the_organisers_see_the_name(
    desk, api, player
):
    event = desk(start=False)
    decks = [
        create_deck(player, name, starter_ids(Discipline.BOXING)) for name in ("Slow Burn", "Quick Step")
    ]

    for choice, name in [*((deck.pk, deck.name) for deck in decks), ("judo", "Judo starter")]:
        page = event.press("join", player, deck=choice)

        assert [str(message) for message in page.context["messages"]] == [f"You have entered “{name}”."]
        assert f"<b>{name}</b>" in event.page(user=player).text
        assert re.findall(r'<option value="(\w+)" selected', page.text) == [str(choice)]
    route = f"{event.path}entries/{event.entry('player').pk}/"
    assert [who.get(route).json()["lineup_name"] for who in (event.client, api())] == ["Judo starter", None]


def test_saving_one_table_keeps_what_was_typed_for_another(live_server, visit, desk):
    event = desk(6, game="fisto", format="swiss", table_size=3, automatic=True)
    page = visit(live_server.url, "organiser")
    page.goto(f"/events/{event.id}/desk/")
    for select, place in zip(page.locator(".quick-result select").all(), "123312", strict=True):
        select.select_option(place)

    for _ in range(2):
        with page.expect_navigation(timeout=5000):
            page.get_by_role("button", name="Save").first.click()

    assert [each["result"]["places"] for each in event.read("matches", round=1)] == [[1, 2, 3], [3, 1, 2]]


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
