"""Entering results as an organiser, and reporting them as a player."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection


def test_a_double_forfeit_carries_through_both_brackets_and_can_be_undone(desk):
    event = desk(4, format="double_elimination")
    event.beat("P2", "P3")
    before, match = event.bracket(), event.match("P1", "P4")

    event.do(f"matches/{match['id']}/result", absent=[side["entry"] for side in match["sides"]])

    assert [each["title"] for each in event.read("matches", ready="true")] == ["Grand final"]
    assert event.standings() == {"P2": None, "P3": None, "P1": 3, "P4": 3}
    event.confirmed(f"matches/{match['id']}/reopen")
    assert event.bracket() == before


@pytest.mark.django_db(transaction=True)
def test_of_two_conflicting_results_at_once_one_is_stored_and_the_other_is_a_conflict(desk):
    event = desk(4)
    match, barrier = event.match("P1", "P4"), Barrier(2)

    def send(side):
        barrier.wait()
        try:
            return event.post(
                f"matches/{match['id']}/result", event.organiser, winner=side["entry"]
            ).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        statuses = list(pool.map(send, match["sides"]))

    assert sorted(statuses) == [200, 409]
    winner = match["sides"][statuses.index(200)]["entry"]
    assert event.do(f"matches/{match['id']}/result", winner=winner)["winner"] == winner


def test_reports_that_disagree_tell_the_organiser_and_those_that_agree_confirm(desk, player, rival, reviewer):
    event = desk(accounts=[player, rival], best_of=3)
    route = f"matches/{event.match('player', 'rival')['id']}/report"

    assert event.post(route, reviewer, wins=[2, 0]).status_code == 403
    assert event.do(route, player, wins=[2, 0])["result"] is None
    assert event.do(route, player, wins=[2, 0])["result"] is None
    disputed = event.do(route, rival, wins=[2, 1])
    assert (disputed["disputed"], disputed["result"], len(disputed["reports"])) == (True, None, 2)
    assert "reports disagree" in event.organiser.notifications.get().text

    agreed = event.do(route, player, wins=[2, 1])
    assert (agreed["disputed"], agreed["summary"]) == (False, "player wins 2–1")


def test_a_result_for_a_match_whose_players_have_changed_is_refused(desk):
    event = desk(4)
    event.favourites_win()
    final = event.match("P1", "P2")
    event.correct("P4", "P1")

    reply = event.post(f"matches/{final['id']}/result", wins=[1, 0], version=final["version"])

    assert (reply.status_code, reply.json()["code"]) == (409, "stale_match")


def test_the_judges_cards_decide_a_bout_and_are_kept(desk):
    event = desk(2)
    route = f"matches/{event.match('P1', 'P2')['id']}/result"
    scores = zip(event.event.adapter.game.judges, [(10, 9), (9, 10), (8, 10)], strict=True)
    cards = [{"judge": judge, "round": 1, "red": red, "blue": blue} for judge, (red, blue) in scores]

    assert "Each judge" in event.post(route, scorecards=cards[:2]).json()["detail"]
    match = event.do(route, scorecards=cards)
    assert (match["summary"], match["scorecards"]) == ("P2 wins", cards)
