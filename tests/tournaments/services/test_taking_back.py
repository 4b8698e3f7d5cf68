"""Taking back a Swiss round or the start."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bouts.models import Bout
from tournaments.services import events


def test_a_round_can_be_taken_back(desk):
    event = desk(4, format="swiss", automatic=True)
    event.favourites_win()
    event.beat("P1", "P2")

    assert event.confirmed("take-back") == ["Round 2: P1 v P2 (P1 wins)", "Round 2: P3 v P4 (in play)"]
    assert (event.event.round, event.event.step, event.standings("points")["P1"]) == (1, "pair", 3)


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
