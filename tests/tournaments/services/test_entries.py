"""Signing up, invitations, the waiting list and check-in."""

import pytest

from tests.tournaments.helpers import statuses


def test_the_waiting_list_fills_places_in_order(desk, make_user):
    a, b, c, d = map(make_user, "abcd")
    event = desk(accounts=[a, b, c, d], cap=2, start=False)

    event.do(event.about("a", "drop"), a)

    assert statuses(event) == {"b": "entered", "c": "entered", "d": "waiting"}
    assert "a place came free" in c.notifications.get().text


def test_those_who_miss_check_in_give_way_and_can_enter_late(desk, make_user):
    a, b, c, d = map(make_user, "abcd")
    event = desk(accounts=[a, b, c, d], cap=2, start=False, format="round_robin")
    assert event.post(event.about("a", "check-in"), a).json()["code"] == "no_check_in"
    event.do("open-check-in")
    event.do(event.about("a", "check-in"), a)
    event.do(event.about("d", "check-in"))

    event.do("start")
    assert event.ready() == [("a", "d")]
    event.do(event.about("b", "admit"))
    assert len(event.read("matches")) == 3


def test_an_event_by_invitation_takes_only_those_invited(desk, player, rival):
    event = desk(by_invitation=True, start=False)
    event.do("invite", usernames=["Player"])

    assert event.post("join", rival).json()["code"] == "not_invited"
    assert statuses(event) == {"player": "invited"}
    assert event.do("join", player)["status"] == "entered"


@pytest.mark.parametrize(
    ("settings", "count", "reason"),
    [({}, 4097, "at most 4,096"), ({"format": "round_robin"}, 65, "at most 64")],
)
def test_a_field_over_the_limit_is_refused(desk, settings, count, reason):
    event = desk(mode="online", start=False, **settings)

    assert reason in event.post("bots", bot="random", count=count).json()["detail"]
    assert event.read("entries") == []


def test_a_guest_added_at_the_door_is_checked_in_and_the_desk_can_check_in_the_rest(desk, organiser):
    event = desk(2, start=False, cap=3)
    event.do("open-check-in")
    event.do("guests", text="Walk In")

    assert "Still to come: P1, P2." in event.page("desk/", organiser).text
    event.do("check-in-all")
    assert event.read("log")[0]["text"] == "Checked in P1, P2"
    event.do("start")
    assert set(statuses(event).values()) == {"entered"}


def test_somebody_removed_is_told_and_somebody_who_leaves_is_not(desk, player, rival):
    event = desk(accounts=[player, rival], start=False)

    event.do(event.about("player", "drop"))
    event.do(event.about("rival", "drop"), rival)

    assert player.notifications.get().text == "Test Open: the organiser has taken you out of it."
    assert not rival.notifications.exists()
