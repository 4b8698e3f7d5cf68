"""Entering a result from a page."""

import re
from html import unescape

import pytest

from tests.support.browser import PHONE


def enter(event, **form):
    return event.press(f"matches/{event.match('P1', 'P2')['id']}/result", **form)


def test_a_draw_of_one_each_has_no_drawn_bout(desk, organiser):
    event = desk(2, format="swiss", best_of=3, automatic=True)
    [button] = re.findall(r'value="([^"]+)"\s*>Draw 1–1', event.page("desk/", organiser).text)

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


def test_the_judges_cards_decide_the_match_and_fill_the_form_that_corrects_it(desk, organiser):
    event = desk(2)
    cards = {f"card-{judge}-1": " 9 – 10" for judge in event.event.adapter.game.judges}

    enter(event, outcome="", **cards)

    match = event.match("P1", "P2")
    assert match["summary"] == "P2 wins"
    assert event.page(f"matches/{match['id']}/", organiser).text.count('value="9-10"') == len(cards)


@pytest.mark.parametrize(("version", "selected"), [(1, ["2", "1"]), (0, [])])
def test_refused_places_stay_as_typed_unless_the_table_has_changed(desk, version, selected):
    event = desk(3, game="fisto", format="swiss", table_size=3, automatic=True)
    [match] = event.read("matches")

    page = event.press(f"matches/{match['id']}/result", version=version, place_1=2, place_2=1).text

    assert "P3: This field is required." in page
    assert re.findall(r'<option value="(\d)" selected', page) == selected


def test_the_judges_cards_fit_a_phone(live_server, visit, desk):
    event = desk(2)
    phone = visit(live_server.url, "organiser", viewport=PHONE)
    phone.goto(f"/events/{event.id}/matches/{event.match('P1', 'P2')['id']}/")

    phone.get_by_text("The judges’ cards, if you want them kept").click()

    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
