"""Entering an event after its start, and coming back to it after a drop."""


def swiss_missed_by_p4(desk, **settings):
    """P4 is dropped from round 1, which then ends."""
    event = desk(4, format="swiss", **settings)
    event.do("publish")
    event.do(event.about("P4", "drop"))
    event.favourites_win()
    return event


def test_a_return_between_rounds_leaves_the_missed_round_lost(desk):
    event = swiss_missed_by_p4(desk)
    event.do("pair")

    event.do(event.about("P4", "admit"))
    event.do("publish")

    assert event.standings("points") == {"P1": 3, "P2": 3, "P3": 0, "P4": 0}
    assert event.ready() == [("P1", "P2"), ("P3", "P4")]


def test_taking_a_round_back_to_seat_somebody_who_returned_does_not_reopen_the_one_before(desk):
    event = swiss_missed_by_p4(desk)
    event.next_round()
    event.do(event.about("P4", "admit"))

    event.confirmed("take-back")

    assert (event.event.step, event.standings("points")["P2"]) == ("pair", 3)


def test_a_walkover_from_before_the_cut_stands_when_the_cut_is_undone(desk):
    event = swiss_missed_by_p4(desk, rounds=1, cut=2)
    event.do("cut")
    event.do(event.about("P4", "admit"))

    event.confirmed(f"matches/{event.match('P1', 'P3')['id']}/reopen")

    event.assert_consistent()
    assert event.ready() == [("P1", "P3")]


def test_a_walkover_is_reopened_only_once_its_absentee_is_back(desk):
    event = swiss_missed_by_p4(desk)
    reopen = f"matches/{event.match('P2', 'P4')['id']}/reopen"

    assert "Reinstate P4" in event.post(reopen).json()["detail"]
    event.do(event.about("P4", "admit"))
    event.do(reopen)

    assert event.ready() == [("P2", "P4")]


def test_a_late_entry_to_a_round_robin_leaves_those_who_are_playing_at_their_tables(desk):
    event = desk(4, format="round_robin")
    playing = event.ready()

    event.do("guests", text="P5")

    assert event.ready() == playing
    while event.ready():
        event.favourites_win()
    assert event.standings("points") == {"P1": 12, "P2": 9, "P3": 6, "P4": 3, "P5": 0}


def test_a_late_entry_and_a_return_leave_other_tables_alone_and_a_missed_round_scores_nothing(desk):
    event = desk(6, format="swiss", rounds=4)
    event.do("publish")
    tables = event.read("matches")
    event.do("guests", text="Latecomer")
    assert event.read("matches") == tables

    event.favourites_win()
    event.do(event.about("P1", "drop"))
    event.next_round()
    tables = event.read("matches", round=2)
    event.do(event.about("P1", "admit"))
    assert event.read("matches", round=2) == tables
    assert {name for pair in event.ready() for name in pair} == {"P2", "P3", "P4", "P5", "P6", "Latecomer"}

    event.favourites_win()
    points = event.standings("points")
    assert (points["P1"], points["Latecomer"]) == (3, 0)
    event.next_round()
    assert len(event.read("matches", round=3, entry=event.entry("P1").pk)) == 1


def test_a_late_entry_to_a_full_bracket_voids_only_the_matches_that_it_changes(desk):
    event = desk(8)
    event.favourites_win()

    assert event.confirmed("guests", text="P9") == [
        "Quarter-final: P1 v P8 (P1 wins)",
        "Semi-final: P1 v P4 (in play)",
    ]
    assert sorted(event.ready()) == [("P2", "P3"), ("P8", "P9")]
