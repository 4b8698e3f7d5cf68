"""Drafting, editing and publishing Swiss rounds, and the round timer."""


def seat(event, *tables):
    event.do("pairings", tables=[[event.entry(f"P{number}").pk for number in table] for table in tables])


def test_a_drop_from_a_draft_makes_no_rematch(desk):
    event = desk(5, format="swiss")
    seat(event, (1, 3), (2, 4), (5,))
    event.do("publish")
    event.favourites_win()
    seat(event, (1, 2), (4, 5), (3,))

    event.do(event.about("P2", "drop"))
    event.do("publish")

    assert event.ready() == [("P1", "P5"), ("P3", "P4")]


def test_a_drop_from_a_draft_gives_no_second_bye(desk):
    event = desk(5, format="swiss")
    event.do("publish")
    event.favourites_win()
    event.do(event.about("P4", "drop"))
    seat(event, (1, 5), (2, 3))

    event.do(event.about("P1", "drop"))
    event.do("publish")

    assert event.ready() == [("P2", "P5")]


def test_when_no_pairing_is_possible_nothing_is_saved(desk):
    event = desk(2, format="swiss", rounds=3)
    event.do("publish")
    event.favourites_win()
    version = event.event.version

    assert "Lower the number of rounds" in event.post("pair").json()["detail"]
    assert (event.event.version, event.event.draft) == (version, None)
    assert event.client.patch(event.path, {"rounds": 1}).json()["status"] == "finished"


def test_an_automatic_event_that_cannot_be_paired_tells_its_organiser(desk):
    event = desk(2, format="swiss", rounds=2, automatic=True)
    event.favourites_win()

    assert "repeats a match" in event.organiser.notifications.get().text
    event.do("pair", allow_rematches=True)
    assert event.do("publish")["problem"] == ""
    assert event.ready() == [("P1", "P2")]


def test_pairings_are_private_until_published_and_can_be_edited(desk, api):
    event = desk(5, format="swiss")
    ids = {number: event.entry(f"P{number}").pk for number in range(1, 6)}
    assert api().get(event.path).json()["draft"] is None
    assert event.read("matches") == []

    assert event.post("pairings", tables=[[ids[1], ids[2]]]).json()["code"] == "bad_pairings"
    event.do("swap", first=ids[3], second=ids[2])
    event.do(event.about("P4", "drop"))
    event.do("publish")

    assert event.ready() == [("P1", "P2"), ("P3", "P5")]
    assert [each["table"] for each in event.read("matches")] == [1, 2]


def test_the_desk_starts_the_timer_and_names_the_box_that_is_wrong(desk):
    event = desk(2)

    assert "Minutes: Ensure this value is less than" in event.press("desk/timer", minutes=601).text
    assert event.event.timer_ends_at is None
    event.press("desk/timer", minutes=5)
    assert event.event.timer_ends_at
    event.press("desk/timer", minutes=0)
    assert event.event.timer_ends_at is None


def test_the_round_timer_stops_with_the_rounds_last_result(desk):
    event = desk(4, format="swiss")
    event.do("publish")
    event.do("timer")
    event.beat("P1", "P3")
    assert event.event.timer_ends_at

    event.beat("P2", "P4")
    assert event.event.timer_ends_at is None
