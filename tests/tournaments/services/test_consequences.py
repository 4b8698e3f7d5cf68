"""What a ruling changes besides matches: what its preview says, and who is told."""

import pytest

from tests.support.news import told


def correction(event, winner, loser):
    return event.effects(f"matches/{event.match(winner, loser)['id']}/correct", winner=event.entry(winner).pk)


def test_a_preview_says_that_the_draft_is_discarded_and_the_other_organisers_are_told(desk, player):
    event = desk(4, format="swiss")
    event.do("appoint", username="player")
    event.do("publish")
    event.favourites_win()
    event.do("pair")

    assert correction(event, "P3", "P1") == ["The draft of round 2 is discarded."]
    assert told(player, "draft")
    event.do("pair")
    assert event.effects("take-back") == ["The draft of round 2 is discarded."]


def round_robin_at_the_cut(desk):
    event = desk(4, format="round_robin", cut=2)
    while event.ready():
        event.favourites_win()
    return event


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
