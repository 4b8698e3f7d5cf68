"""Correcting and reopening results, and what that voids."""


def test_a_reopened_round_robin_match_waits_until_its_players_are_free(desk):
    event = desk(4, format="round_robin")
    event.favourites_win()
    playing = event.ready()

    event.do(f"matches/{event.match('P1', 'P4')['id']}/reopen")

    assert event.ready() == playing
    event.favourites_win()
    assert ("P1", "P4") in event.ready()


def test_a_preview_lists_a_match_that_is_being_played_at_a_table(desk):
    event = desk(4)
    event.favourites_win()

    assert event.correct("P4", "P1") == ["Final: P1 v P2 (in play)"]


def test_a_correction_previews_and_voids_only_what_depended_on_it(desk):
    wrong, right = desk(8, format="double_elimination"), desk(8, format="double_elimination")
    wrong.favourites_win()
    wrong.favourites_win()
    before, route = wrong.bracket(), f"matches/{wrong.match('P1', 'P8')['id']}/correct"

    refusal = wrong.post(route, winner=wrong.entry("P8").pk)
    assert refusal.status_code == 409
    assert wrong.bracket() == before
    assert wrong.correct("P8", "P1") == refusal.json()["fields"]["voids"]
    assert refusal.json()["fields"]["voids"] == [
        "Upper semi-final: P1 v P4 (P1 wins)",
        "Upper final: P1 v P2 (in play)",
        "Lower round 1: P8 v P5 (P5 wins)",
        "Lower round 2: P3 v P5 (in play)",
        "Lower round 2: P4 v P6 (in play)",
    ]

    for winner, loser in ["81", "45", "27", "36", "23", "67"]:
        right.beat(f"P{winner}", f"P{loser}")
    assert wrong.bracket() == right.bracket()
    assert wrong.standings() == right.standings()
    assert (
        wrong.read("log")[0]["text"] == "Corrected P1 v P8 from “P1 wins” to “P8 wins”. This voided 5 matches"
    )


def test_consent_lapses_if_more_is_played_after_the_preview(desk):
    event = desk(8)
    event.favourites_win()
    event.favourites_win()
    route, winner = f"matches/{event.match('P1', 'P8')['id']}/correct", event.entry("P8").pk
    [token] = event.post(route, winner=winner).json()["fields"]["confirm"]
    event.favourites_win()

    assert len(event.post(route, winner=winner, confirm=token).json()["fields"]["voids"]) == 2
    assert event.event.status == "finished"


def test_correcting_only_the_score_voids_nothing(desk):
    event = desk(4, best_of=3)
    event.favourites_win()
    event.favourites_win()

    reply = event.do(f"matches/{event.match('P1', 'P4')['id']}/correct", wins=[2, 1])

    assert (reply["summary"], event.event.status) == ("P1 wins 2–1", "finished")


def test_correcting_the_grand_final_to_the_unbeaten_finalist_voids_the_reset(desk):
    event = desk(2, format="double_elimination")
    event.beat("P1", "P2")
    final = event.match("P1", "P2")
    event.beat("P2", "P1")
    event.beat("P2", "P1")
    assert event.standings() == {"P2": 1, "P1": 2}

    voids = event.confirmed(f"matches/{final['id']}/correct", winner=event.entry("P1").pk)

    assert voids == ["Reset: P1 v P2 (P2 wins)"]
    assert "reset" not in event.bracket()
    assert (event.standings(), event.event.status) == ({"P1": 1, "P2": 2}, "finished")


def test_a_correction_that_changes_the_cut_voids_it_in_part_and_a_drop_after_it_reseeds_nothing(desk):
    event = desk(5, format="round_robin", cut=4, automatic=True)
    while event.event.cut_without is None:
        event.favourites_win()
    event.favourites_win()

    assert event.correct("P5", "P4") == ["Semi-final: P1 v P4 (P1 wins)", "Final: P1 v P2 (in play)"]
    event.do(event.about("P5", "drop"))
    assert event.ready() == [("P1", "P2")]


def test_a_correction_that_only_swaps_the_finalists_seeds_leaves_their_final_standing(desk):
    event = desk(3, format="round_robin", cut=2)
    for _ in range(3):
        event.favourites_win()
    group_match = event.match("P1", "P2")["id"]
    event.do("cut")
    event.beat("P1", "P2")

    assert event.confirmed(f"matches/{group_match}/correct", winner=event.entry("P2").pk) == []
    assert (event.standings("rank")["P2"], event.standings()["P1"]) == (1, 1)
    event.assert_consistent()
