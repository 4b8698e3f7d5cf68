"""People who come, go and return at the worst time."""


def swiss_missed_by_p4(desk, **settings):
    """P4 is dropped from round 1, which then ends."""
    event = desk(4, format="swiss", **settings)
    event.do("publish")
    event.do(event.about("P4", "drop"))
    event.favourites_win()
    return event


def test_t12_a_return_between_rounds_leaves_the_missed_round_lost(desk):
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


def test_t12_a_late_entry_to_a_round_robin_leaves_those_who_are_playing_at_their_tables(desk):
    event = desk(4, format="round_robin")
    playing = event.ready()

    event.do("guests", text="P5")

    assert event.ready() == playing
    while event.ready():
        event.favourites_win()
    assert event.standings("points") == {"P1": 12, "P2": 9, "P3": 6, "P4": 3, "P5": 0}


def test_a_reopened_round_robin_match_waits_until_its_players_are_free(desk):
    event = desk(4, format="round_robin")
    event.favourites_win()
    playing = event.ready()

    event.do(f"matches/{event.match('P1', 'P4')['id']}/reopen")

    assert event.ready() == playing
    event.favourites_win()
    assert ("P1", "P4") in event.ready()


def seat(event, *tables):
    event.do("pairings", tables=[[event.entry(f"P{number}").pk for number in table] for table in tables])


def test_t9_a_drop_from_a_draft_makes_no_rematch(desk):
    event = desk(5, format="swiss")
    seat(event, (1, 3), (2, 4), (5,))
    event.do("publish")
    event.favourites_win()
    seat(event, (1, 2), (4, 5), (3,))

    event.do(event.about("P2", "drop"))
    event.do("publish")

    assert event.ready() == [("P1", "P5"), ("P3", "P4")]


def test_t9_a_drop_from_a_draft_gives_no_second_bye(desk):
    event = desk(5, format="swiss")
    event.do("publish")
    event.favourites_win()
    event.do(event.about("P4", "drop"))
    seat(event, (1, 5), (2, 3))

    event.do(event.about("P1", "drop"))
    event.do("publish")

    assert event.ready() == [("P2", "P5")]


def test_t5_a_preview_lists_a_match_that_is_being_played_at_a_table(desk):
    event = desk(4)
    event.favourites_win()

    assert event.correct("P4", "P1") == ["Final: P1 v P2 (in play)"]
