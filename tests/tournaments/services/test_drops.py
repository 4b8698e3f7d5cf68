"""Drops and disqualifications, and what becomes of the matches that they interrupt."""

import pytest

from bouts.models import Bout
from bouts.services import play
from bouts.signals import bout_ended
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


def test_a_disqualification_walks_over_in_both_brackets_and_can_be_undone(desk):
    event = desk(4, format="double_elimination")
    event.beat("P2", "P3")
    before = event.bracket()

    event.do(event.about("P1", "disqualify"))

    assert event.match("P1", "P4")["summary"] == "P4 wins by walkover"
    assert event.match("P1", "P3")["summary"] == "P3 wins by walkover"
    assert (event.ready(), event.standings()["P1"]) == ([("P4", "P2")], 4)
    event.confirmed(event.about("P1", "admit"))
    assert event.bracket() == before


def test_a_walkover_stands_when_its_winner_later_drops_too(desk):
    event = desk(8)
    event.do(event.about("P1", "drop"))
    event.favourites_win()
    event.beat("P8", "P4")

    event.do(event.about("P8", "drop"))

    assert event.match("P8", "P4")["summary"] == "P8 wins"
