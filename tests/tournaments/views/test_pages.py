"""What holds for all of an event's pages, and what its bracket and standings show."""

import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

DESK = ["desk/", "people/", "links/", "settings/", "log/", "standings.csv", "matches.csv"]


PAGES = ["", "bracket/", "matches/", "standings/", "projector/", "pairings/", "slips/", "results.json"]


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


def test_a_large_bracket_is_drawn_a_section_at_a_time(desk):
    event = desk(130)

    def columns(query):
        [tree] = event.page(f"bracket/?{query}").context["trees"]
        return [(len(column.matches), column.matches[0].position) for column in tree.columns]

    assert columns("main_part=2") == [(64, 65), (32, 33), (16, 17), (8, 9), (4, 5), (2, 3), (1, 2)]
    assert columns("main=6") == [(4, 1), (2, 1), (1, 1)]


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
