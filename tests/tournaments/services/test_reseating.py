"""Changing seats in a Swiss round that has been published."""


def swiss_that_p6_missed(desk):
    """P1 v P3 is over, P2 v P4 is in play, P5 has the bye, and P6 is back with no seat."""
    event = desk(6, format="swiss")
    event.do(event.about("P6", "drop"))
    event.do("pair")
    event.do("publish")
    event.beat("P1", "P3")
    event.do(event.about("P6", "admit"))
    return event


def test_somebody_reinstated_meets_the_bye_and_the_other_tables_stay(desk, organiser):
    event = swiss_that_p6_missed(desk)
    others = event.read("matches")[:2]
    assert "P6" in event.page("seats/", organiser).context["seat_form"].as_div()

    event.press("desk/seat", entry=event.entry("P6").pk, opponent=event.entry("P5").pk)

    assert event.read("matches")[:2] == others
    assert sorted(event.ready()) == [("P2", "P4"), ("P5", "P6")]
    assert event.standings("points")["P5"] == 0
    event.assert_consistent()


def ids(event, *names):
    return [event.entry(name).pk for name in names]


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
