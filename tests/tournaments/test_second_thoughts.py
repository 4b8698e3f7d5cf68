"""What a ruling is shown to change, taking back the start, and changing seats in a published round."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bouts.models import Bout
from tournaments.services import events


def round_robin_at_the_cut(desk):
    event = desk(4, format="round_robin", cut=2)
    while event.ready():
        event.favourites_win()
    return event


def correction(event, winner, loser):
    return event.effects(f"matches/{event.match(winner, loser)['id']}/correct", winner=event.entry(winner).pk)


def test_a_preview_says_that_the_draft_is_discarded_and_the_other_organisers_are_told(desk, player):
    event = desk(4, format="swiss")
    event.do("appoint", username="player")
    event.do("publish")
    event.favourites_win()
    event.do("pair")

    assert correction(event, "P3", "P1") == ["The draft of round 2 is discarded."]
    assert player.notifications.filter(text__contains="draft").exists()
    event.do("pair")
    assert event.effects("take-back") == ["The draft of round 2 is discarded."]


@pytest.mark.parametrize("is_made", [False, True])
def test_a_preview_says_who_enters_and_leaves_the_cut_and_they_are_told(desk, is_made):
    event = round_robin_at_the_cut(desk)
    if is_made:
        event.do("cut")

    assert correction(event, "P3", "P2") == ["P3 enters the cut.", "P2 leaves the cut."]
    assert "after a ruling, you are in the top cut." in event.told("P3")
    assert "after a ruling, you are no longer in the top cut." in event.told("P2")
    assert any("is void" in text for text in event.told("P1")) == is_made


def test_a_preview_says_that_reopening_a_match_takes_the_cut_back_and_its_players_are_told(desk):
    event = round_robin_at_the_cut(desk)
    event.do("cut")
    route = f"matches/{event.match('P3', 'P4')['id']}/reopen"

    assert "The cut is taken back" in event.press(route, confirm="preview").text
    event.confirmed(route)

    assert "the cut has been taken back." in event.told("P1")
    assert any("has reopened" in text for text in event.told("P4"))


def test_a_preview_says_who_moves_on_the_podium_and_they_are_told(desk):
    event = desk(3, format="round_robin")
    while event.ready():
        event.favourites_win()

    assert correction(event, "P2", "P1") == ["P2 moves from place 2 to 1.", "P1 moves from place 1 to 2."]
    assert "after a ruling, your final place is 2." in event.told("P1")


def test_a_program_corrects_without_confirming_if_no_match_is_voided(desk):
    event = round_robin_at_the_cut(desk)

    event.do(f"matches/{event.match('P2', 'P3')['id']}/correct", winner=event.entry("P3").pk)

    assert event.standings()["P3"] == 2


@pytest.mark.parametrize("format", ["single_elimination", "double_elimination", "round_robin", "swiss"])
def test_an_event_started_by_mistake_goes_back_to_sign_up_and_starts_again(desk, format):
    event = desk(3, format=format)

    reply = event.do("take-back")

    assert (reply["status"], reply["step"], reply["rounds"], reply["draft"]) == ("sign_up", None, None, None)
    assert (event.read("matches"), event.read("standings")) == ([], [])
    event.do("guests", text="P4\nP5")
    event.do("start")
    assert len(event.standings()) == 5
    event.assert_consistent()


def test_the_start_cannot_be_taken_back_once_a_match_has_been_played(desk):
    event = desk(4)
    event.beat("P1", "P4")

    reply = event.post("take-back", confirm="preview").json()

    assert (reply["code"], "Reopen" in reply["detail"]) == ("wrong_step", True)


def test_taking_back_the_start_restores_those_who_had_not_checked_in_and_hides_the_lists(desk):
    event = desk(4, start=False, cap=3, lists_shown="start")
    event.do("open-check-in")
    for name in ("P1", "P2", "P4"):
        event.do(event.about(name, "check-in"))
    event.do("start")

    assert event.do("take-back")["lists_open"] is False
    assert [event.entry(name).status for name in ("P3", "P4")] == ["entered", "waiting"]
    assert any("back at sign-up" in text for text in event.told("P1"))


def test_taking_back_the_start_asks_before_it_stops_a_bout_and_the_event_does_not_start_itself_again(
    desk, worker, player, rival
):
    due = timezone.now() - timedelta(minutes=1)
    event = desk(accounts=[player, rival], mode="online", format="swiss", starts_at=due)
    worker.settle()

    assert event.post("take-back", start=True).json()["code"] == "unconfirmed"
    event.confirmed("take-back", start=True)

    assert (event.event.status, Bout.objects.get().status) == ("sign_up", "cancelled")
    assert not events.due_to_start().exists()


def test_the_log_still_reads_when_somebody_in_a_match_that_was_taken_back_has_gone(desk):
    event = desk(4)
    event.do(f"matches/{event.match('P1', 'P4')['id']}/result", absent=[event.entry("P4").pk])
    event.confirmed("take-back")
    event.do(event.about("P4", "drop"))

    assert "P1 v a former entrant: P1 wins by forfeit" in [line["text"] for line in event.read("log")]


def swiss_that_p6_missed(desk):
    """P1 v P3 is over, P2 v P4 is in play, P5 has the bye, and P6 is back with no seat."""
    event = desk(6, format="swiss")
    event.do(event.about("P6", "drop"))
    event.do("pair")
    event.do("publish")
    event.beat("P1", "P3")
    event.do(event.about("P6", "admit"))
    return event


def ids(event, *names):
    return [event.entry(name).pk for name in names]


def test_somebody_reinstated_meets_the_bye_and_the_other_tables_stay(desk, organiser):
    event = swiss_that_p6_missed(desk)
    others = event.read("matches")[:2]
    assert "P6" in event.page("seats/", organiser).context["seat_form"].as_div()

    event.press("desk/seat", entry=event.entry("P6").pk, opponent=event.entry("P5").pk)

    assert event.read("matches")[:2] == others
    assert sorted(event.ready()) == [("P2", "P4"), ("P5", "P6")]
    assert event.standings("points")["P5"] == 0
    event.assert_consistent()


def test_unplayed_seats_are_swapped_once_confirmed_and_played_ones_never(desk):
    event = swiss_that_p6_missed(desk)
    p1, p4, p5 = ids(event, "P1", "P4", "P5")

    assert event.post("swap", first=p1, second=p5).json()["code"] == "bad_pairings"
    assert event.confirmed("swap", first=p4, second=p5) == ["Round 1: P2 v P4 (in play)"]

    assert (event.ready(), event.standings("points")["P4"]) == ([("P2", "P5")], 3)
    assert "your seat in round 1 has changed." in event.told("P4")


def test_a_program_sets_the_unplayed_tables_of_a_published_round(desk):
    event = swiss_that_p6_missed(desk)
    p1, p2, p3, p4, p5, p6 = ids(event, "P1", "P2", "P3", "P4", "P5", "P6")

    for wrong in ([[p5, p6]], [[p2, p4], [p5, p1]], [[p2, p4], [p5, p5]], [[p2, p4, p5]]):
        assert event.post("pairings", tables=wrong).json()["code"] == "bad_pairings"
    event.do("pairings", tables=[[p1, p3], [p4, p2], [p5, p6]])

    assert sorted(event.ready()) == [("P2", "P4"), ("P5", "P6")]
    assert event.match("P1", "P3")["summary"] == "P1 wins"


def test_a_latecomer_takes_the_seat_of_somebody_who_dropped(desk):
    event = desk(4, format="swiss", automatic=True)
    event.do(event.about("P4", "drop"))
    event.do("guests", text="P5")

    event.do("seat", entry=event.entry("P5").pk, opponent=event.entry("P2").pk)

    assert sorted(event.ready()) == [("P1", "P3"), ("P2", "P5")]
    event.assert_consistent()


def test_a_change_of_seats_that_makes_a_rematch_says_so(desk):
    event = desk(4, format="swiss", automatic=True)
    event.favourites_win()
    first, second = ids(event, "P2", "P3")

    assert event.effects("swap", first=first, second=second) == [
        "P1 and P3 have met before.",
        "P2 and P4 have met before.",
    ]
