"""Leaving, drops and disqualifications while a match is under way."""

import pytest
from django.test import Client

from bouts.models import Bout
from bouts.services import play
from bouts.signals import bout_ended
from operations.personal_data.deleting import delete_account
from tournaments.receivers import count_ended_bout


def report(event, name, opponent, **score):
    event.do(f"matches/{event.match(name, opponent)['id']}/report", event.entry(name).user, **score)


@pytest.mark.parametrize("by_organiser", [False, True])
def test_a_reported_win_stands_when_the_winner_leaves(desk, by_organiser):
    event = desk(4, format="swiss", best_of=3, automatic=True)
    event.beat("P2", "P4")
    report(event, "P1", "P3", wins=[2, 1])

    event.do(event.about("P1", "drop"), None if by_organiser else event.entry("P1").user)

    assert event.match("P1", "P3")["summary"] == "P1 wins 2–1"
    assert event.read("matches", round=2, entry=event.entry("P1").pk) == []
    assert any("stands as it was reported" in text for text in event.told("P3"))
    event.assert_consistent()


def test_a_disqualified_players_own_word_for_a_win_does_not_stand(desk):
    event = desk(4)
    report(event, "P1", "P4", wins=[1, 0])
    report(event, "P3", "P2", wins=[1, 0])

    assert event.confirmed(event.about("P1", "disqualify")) == ["Semi-final: P1 v P4 (reported: P1 wins)"]
    assert event.confirmed(event.about("P3", "disqualify")) == []
    assert (event.match("P1", "P4")["summary"], event.match("P2", "P3")["summary"]) == (
        "P4 wins by walkover",
        "P2 wins",
    )


def test_leaving_a_disputed_match_is_asked_about_first(desk):
    event = desk(2)
    report(event, "P1", "P2", wins=[1, 0])
    report(event, "P2", "P1", wins=[0, 1])

    page = event.press(event.about("P1", "drop"), event.entry("P1").user)

    assert "the reports disagree" in page.text
    assert "P2 wins by walkover" in page.text
    assert event.entry("P1").status == "entered"


@pytest.mark.parametrize("action", ["drop", "disqualify"])
def test_a_page_asks_before_it_stops_a_live_bout(desk, worker, player, rival, action):
    event = desk(accounts=[player, rival], mode="online")
    worker.settle()

    page = event.press(event.about("player", action))
    assert Bout.objects.get().status == "live"
    assert event.post(event.about("player", action), confirm="ask").json()["fields"]["voids"] == [
        "Final: player v rival (in play)"
    ]

    event.press(event.about("player", action), confirm=page.context["preview"].token)
    assert Bout.objects.get().status == "cancelled"


def test_a_page_asks_before_a_result_overrules_a_live_bout(desk, worker, player, rival):
    event = desk(accounts=[player, rival], mode="online")
    worker.settle()
    route = f"matches/{event.match('player', 'rival')['id']}/result"

    assert "The live bout in this match stops" in event.press(route, outcome="wins=1&wins=0").text
    assert Bout.objects.get().status == "live"
    assert event.do(route, wins=[1, 0])["summary"] == "player wins"


def test_a_program_that_never_confirms_still_drops_at_once_and_the_log_says_what_was_voided(desk):
    event = desk(4)

    event.do(event.about("P1", "drop"))

    assert event.read("log")[0]["text"] == "Dropped P1. This voided 1 match"


def test_a_drop_that_costs_nothing_is_not_asked_about(desk):
    event = desk(4, format="swiss")
    event.do("publish")
    event.favourites_win()

    event.press(event.about("P1", "drop"))

    assert event.entry("P1").status == "dropped"


def test_a_bout_won_just_before_leaving_counts_though_the_worker_has_not_seen_it(desk, worker, player, rival):
    event = desk(accounts=[player, rival], mode="online")
    worker.settle()
    bout_ended.disconnect(count_ended_bout)
    try:
        play.concede(rival, Bout.objects.get().pk)
        worker.settle()
    finally:
        bout_ended.connect(count_ended_bout)

    event.do(event.about("player", "drop"), player)

    assert event.match("player", "rival")["summary"] == "player wins"


def test_a_guest_who_leaves_and_signs_up_again_is_the_same_guest(desk):
    event = desk(2, start=False, by_invitation=True)
    before = event.entry("P1")
    event.do(event.about("P1", "drop"), before.user)
    assert event.client.get("/api/v1/tournaments/").json()["results"][0]["field_size"] == 1

    phone = Client()
    assert "You have left" in phone.post(before.link, follow=True).text
    phone.post(f"/events/{event.id}/join/")

    assert (event.entry("P1").status, event.entry("P1").link) == ("entered", before.link)


def test_a_guest_who_left_keeps_their_link_when_the_organiser_adds_them_again(desk):
    event = desk(2, start=False)
    before = event.entry("P1")
    event.do(event.about("P1", "drop"), before.user)

    event.do("guests", text="P1")

    assert (event.entry("P1").status, event.entry("P1").link) == ("entered", before.link)


def test_a_guest_who_was_removed_comes_back_under_their_name_with_a_new_link(desk):
    event, other = desk(2, start=False), desk(start=False)
    before = event.entry("P1")
    event.do(event.about("P1", "drop"))

    assert event.do("join", before.user)["name"] == other.do("join", before.user)["name"] == "P1"
    assert event.entry("P1").link not in (None, before.link)
    assert other.entry("P1").link is None


def test_a_guest_who_deletes_their_account_leaves_no_entry(desk):
    event = desk(2, start=False)

    delete_account(event.entry("P1").user)

    assert [entry["name"] for entry in event.read("entries")] == ["P2"]


@pytest.mark.parametrize("settings", [{}, {"start": False}, {"start": False, "by_invitation": True}])
def test_a_guest_who_scans_the_projectors_code_is_told_to_use_their_own_link(desk, settings):
    event = desk(2, **settings)

    assert "your own link" in event.page().text
    assert "your own link" in event.page("projector/").text
    assert "your own link" not in event.page(user=event.entry("P1").user).text
