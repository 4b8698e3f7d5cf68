"""A league's nights, the table that follows from them, and its final."""

import csv
import io
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import News
from moderation.models import Action
from moderation.services.measures import take_measure
from moderation.subjects.leagues import LeagueSubject
from tests.support.events import Desk
from tests.tournaments.helpers import statuses
from tournaments.models import League, Tournament
from tournaments.services.next_week import next_name, same_time_next_week


def seeds(event):
    return [entry["name"] for entry in event.read("entries")]


def test_a_night_counts_only_while_it_is_finished_and_each_change_is_news(shop):
    league = shop("Ada", "Bo", "Cy")
    changes = News.objects.filter(kind="league.table_changed", subject_id=str(league.id))
    assert (league.table(), changes.count()) == ([("Ada", 10), ("Bo", 6), ("Cy", 4)], 1)

    league.first.correct("Bo", "Ada")
    assert (league.table(), changes.count()) == ([("Bo", 10), ("Ada", 6), ("Cy", 4)], 2)

    league.first.confirmed(f"matches/{league.first.match('Bo', 'Ada')['id']}/reopen")
    assert (league.table(), changes.count()) == ([], 3)


def test_new_points_rescore_past_nights_and_the_api_shows_the_workings(shop):
    league = shop("Ada", "Bo", "Cy")

    league.client.patch(league.path, {"scoring": "match", "win_points": 2, "attendance_points": 1})

    assert league.table() == [("Ada", 5), ("Bo", 3), ("Cy", 1)]
    [night] = league.read("table")[0]["nights"]
    assert night == {
        "night": 1,
        "tournament": league.first.id,
        "entry": league.first.entry("Ada").pk,
        "place": 1,
        "wins": 2,
        "draws": 0,
        "losses": 0,
        "disqualified": False,
        "points": 5,
        "counted": True,
        "for_place": 0,
        "for_wins": 4,
        "for_draws": 0,
        "for_attending": 1,
    }


@pytest.mark.parametrize("format", ["round_robin", "single_elimination", "swiss"])
def test_somebody_who_was_ticked_but_never_came_scores_nothing(shop, format):
    league = shop("Ada", "Bo", "Cy", attendance_points=1)
    night = league.next_night("Ada", "Bo", "Cy")
    night.client.patch(
        night.path, {"format": format, "automatic": True, "rounds": 1 if format == "swiss" else None}
    )
    night.do("start")

    night.do(night.about("Cy", "drop"))
    while night.ready():
        night.beat(*sorted(night.ready()[0]))

    assert {row["name"]: len(row["nights"]) for row in league.read("table")} == {"Ada": 2, "Bo": 2, "Cy": 1}


def test_the_finals_seeds_follow_a_correction_and_whoever_it_passes_over_is_named(shop):
    league = shop("Ada", "Bo", "Cy", "Dee")
    final = league.first.of_event(league.do("final", size=3)["id"])
    assert (seeds(final), final.event.format) == (["Ada", "Bo", "Cy"], "single_elimination")

    league.first.correct("Bo", "Ada")
    league.first.correct("Dee", "Cy")

    assert seeds(final) == ["Bo", "Ada", "Cy"]
    assert final.client.get(final.path).json()["warnings"] == [
        "Not in the final, but above somebody who is in the league’s table: Dee."
    ]
    assert league.post("final").json()["code"] == "has_final"
    before = league.table()
    league.play(final, "Cy", "Ada", "Bo")
    assert league.table() == before
    assert "podium" in league.client.get(f"/leagues/{league.id}/").text


def test_in_person_an_account_is_entered_and_online_it_is_invited(shop, make_user):
    league = shop("Ada", accounts=[make_user("sam")])
    night = league.next_night("Ada", "sam")
    assert statuses(night) == {"Ada": "entered", "sam": "entered"}

    night.client.patch(night.path, {"mode": "online"})

    assert statuses(league.next_night("Ada", "sam")) == {"Ada": "entered", "sam": "invited"}


def test_an_event_is_copied_with_its_terms_and_organisers_but_not_its_field_or_its_usual_rounds(
    desk, make_user
):
    soon = timezone.now().replace(microsecond=0)
    event = desk(4, name="Friday #9", format="swiss", cut=2, best_of=3, rules="mma", starts_at=soon)
    event.do("appoint", username=make_user("deputy").username)

    copy = event.post("copy").json()

    assert (copy["name"], copy["cut"], copy["best_of"], copy["rounds"]) == ("Friday #10", 2, 3, None)
    assert (copy["terms"]["rules"], copy["organisers"]) == ("mma", ["deputy", "organiser"])
    assert (datetime.fromisoformat(copy["starts_at"]) - soon).days in (6, 7)
    assert (copy["status"], copy["league"], event.of_event(copy["id"]).read("entries")) == (
        "sign_up",
        None,
        [],
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Week 09", "Week 10"),
        ("Open 2026", "Open 2026 2"),
        ("Cup 31/12", "Cup 31/12 2"),
        ("x" * 100, "x" * 98 + " 2"),
    ],
)
def test_only_a_counter_at_the_end_of_a_name_is_counted_on(name, expected):
    assert next_name(name, 2) == expected


def test_the_next_night_keeps_its_hour_when_the_clocks_change_and_is_never_in_the_past():
    start, now = datetime(2026, 3, 5, 19, tzinfo=UTC), datetime(2026, 3, 28, tzinfo=UTC)

    with timezone.override("Europe/London"):
        assert same_time_next_week(start, now) == datetime(2026, 4, 2, 18, tzinfo=UTC)
        assert same_time_next_week(datetime(9999, 12, 30, tzinfo=UTC), now) is None


def test_the_spreadsheet_has_a_column_for_each_night_and_keeps_names_as_text(shop, client):
    league = shop("=Ada", "Bo", best_nights=1)
    league.play(league.next_night("Bo", typed="Cy"), "Bo", "Cy")

    text = client.get(f"/leagues/{league.id}/table.csv").content.decode("utf-8-sig")

    assert list(csv.reader(io.StringIO(text))) == [
        ["Place", "Name", "Club", "Points", "Nights played", "Points dropped", "1: Week 1", "2: Week 2"],
        ["1", "Bo", "", "10", "2", "6", "6", "10"],
        ["2", "'=Ada", "", "10", "1", "0", "10", ""],
        ["3", "Cy", "", "6", "1", "0", "", "6"],
    ]


def test_the_table_takes_no_more_queries_for_more_nights_or_people(shop, client):
    league = shop("Ada", "Bo")

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"/leagues/{league.id}/").status_code == 200
        return len(made)

    queries()
    before = queries()
    league.play(league.next_night("Ada", typed="Cy\nDee"), "Cy", "Dee", "Ada")
    assert queries() == before


def test_a_co_organiser_runs_every_night_until_dismissed_and_only_the_owner_deletes(shop, make_user):
    league, deputy = shop("Ada", "Bo"), Desk.client_of(make_user("deputy"))
    league.do("appoint", username="deputy")
    night = deputy.post(f"{league.path}nights/").json()
    assert night["organisers"] == ["deputy", "organiser"]
    assert deputy.delete(league.path).json()["code"] == "not_owner"

    league.do("dismiss", username="deputy")

    assert set(Tournament.objects.values_list("owner__username", "organisers__username")) == {
        ("organiser",) * 2
    }
    assert league.client.delete(league.path).status_code == 204
    assert list(Tournament.objects.values_list("league", flat=True)) == [None, None]


def test_what_cannot_be_done_is_refused_with_its_cause(shop, make_user):
    league, theirs = shop("Ada", "Bo"), Desk(make_user("stranger"), start=False)
    rising = league.client.patch(league.path, {"place_points": [3, 5]}).json()

    assert rising["fields"] == {"place_points": ["A place cannot score more than the one above it."]}
    assert league.post("nights", tournament=theirs.id).json()["code"] == "not_organiser"
    assert league.post("nights", tournament=league.first.id).json()["code"] == "in_a_league"
    assert league.post("final", members=[league.member("Ada")["id"]]).json()["code"] == "field_too_small"
    assert theirs.post("from-roster", members=[league.member("Ada")["id"]]).json()["code"] == "no_league"
    assert list(theirs.client.patch(theirs.path, {"seeding": "league"}).json()["fields"]) == ["seeding"]
    taken = theirs.client.post("/api/v1/leagues/", {"name": "Mine", "roster_from": league.id})
    assert (taken.status_code, League.objects.count()) == (403, 1)


def test_a_hidden_league_loses_its_name_leaves_the_lists_and_gets_no_more_nights(shop, reviewer, client):
    league = shop("Ada", "Bo")

    take_measure(reviewer, LeagueSubject(League.objects.get()), Action.HIDE, "A slur.")

    pages = ("/leagues/", f"/leagues/{league.id}/", f"/events/{league.first.id}/")
    assert [path for path in pages if "Test League" in client.get(path).text] == []
    assert client.get("/api/v1/leagues/").json()["results"] == []
    assert league.post("nights").json()["code"] == "hidden"
    assert league.client.patch(league.path, {"name": "Again"}).json()["code"] == "hidden"
    assert (
        league.organiser.notifications.first().text == "A moderator hid a league that you organise: A slur."
    )
