"""Keeping clubmates apart. The clubs and names are fictional."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from operations.personal_data.deleting import delete_account
from tournaments.formats.clubs import clubmates_together, separate_clubmates


def with_clubs(desk, clubs, **settings):
    event = desk(start=False, **{"clubs_apart": True} | settings)
    rows = (f"P{number},{club}" for number, club in enumerate(clubs, 1))
    event.do("guests", text="\n".join(["Name,Club", *rows]))
    return event


def clubs_met(event):
    return [[event.entry(name).club.casefold() for name in match] for match in event.ready()]


@pytest.mark.parametrize("format", ["single_elimination", "double_elimination", "round_robin", "swiss"])
def test_clubmates_do_not_meet_in_the_first_round(desk, format):
    clubs = (
        ["Kestrel", "Otter", "kestrel", "Otter"]
        if format == "swiss"
        else ["Kestrel", "Otter", "Otter", "KESTREL"]
    )
    plain, event = (
        with_clubs(desk, clubs, format=format, automatic=True, clubs_apart=on) for on in (False, True)
    )
    foreseen = [tuple(side["name"] for side in each["sides"]) for each in event.read("provisional-draw")]

    plain.do("start")
    assert event.do("start")["warnings"] == []

    assert clubs_met(plain) == [["kestrel"] * 2, ["otter"] * 2]
    assert [sorted(match) for match in clubs_met(event)] == [["kestrel", "otter"]] * 2
    assert foreseen[:2] == (event.ready() if "elimination" in format else [])
    event.assert_consistent()


def test_clubmates_are_dealt_to_different_groups(desk):
    event = with_clubs(desk, ["Kestrel", "Otter", "Otter", "Kestrel", "", ""], format="round_robin", groups=2)
    event.do("start")

    groups = event.standings("group")
    assert groups["P1"] != groups["P4"]
    assert groups["P2"] != groups["P3"]


def test_clubmates_sit_at_different_tables(desk):
    clubs = ["Kestrel", "Otter", "Kestrel", "Otter", "", ""]
    event = with_clubs(desk, clubs, game="fisto", format="swiss", table_size=3, automatic=True)
    event.do("start")

    assert [sorted(table) for table in clubs_met(event)] == [["", "kestrel", "otter"]] * 2


@pytest.mark.parametrize("format", ["single_elimination", "round_robin", "swiss"])
def test_the_organiser_is_told_of_clubmates_who_cannot_be_kept_apart(desk, organiser, format):
    event = with_clubs(desk, ["Kestrel", "Kestrel", "Kestrel", "Otter"], format=format)

    [warning] = event.client.get(event.path).json()["warnings"]
    assert "(Kestrel)" in warning
    assert event.do("start")["warnings"] == [warning]
    assert warning in event.page("desk/", organiser).text


def test_no_seating_has_fewer_clubmates_together():
    def pairs(tables, clubs):
        return sum(len(mates) * (len(mates) - 1) // 2 for mates in clubmates_together(tables, clubs))

    chance, outcomes = Random(8), Counter()
    for sizes in [(2, 2, 2), (3, 3), (4, 3)] * 8:
        everybody = range(1, sum(sizes) + 1)
        clubs = {who: chance.choice("aaabbc") for who in everybody if chance.random() < 0.85}

        def seated(order, sizes=sizes):
            return [order[sum(sizes[:index]) :][:size] for index, size in enumerate(sizes)]

        tables = separate_clubmates(seated(everybody), clubs)
        assert sorted(who for table in tables for who in table) == list(everybody)
        assert pairs(tables, clubs) == min(pairs(seated(order), clubs) for order in permutations(everybody))
        outcomes[bool(pairs(tables, clubs))] += 1
    assert len(outcomes) == 2


def test_a_club_is_kept_and_can_be_changed_without_changing_a_draw_that_is_made(desk):
    event = desk(start=False)
    [warning] = event.do("guests", text="Name,Club\nP1,Kestrel\nP2,\nP3,")["warnings"]
    assert "Keep clubmates apart" in warning
    event.client.patch(event.path, {"clubs_apart": True})
    event.do("start")
    before = event.bracket()

    event.do(event.about("P2", "club"), club=" Otter  Hall ")
    event.press(event.about("P3", "club"), club="Otter Hall")
    event.press(event.about("P1", "club"), club="")

    assert [entry["club"] for entry in event.read("entries")] == ["", "Otter Hall", "Otter Hall"]
    assert event.bracket() == before
    event.assert_consistent()
    delete_account(event.entry("P3").user)
    assert event.read("entries")[2]["club"] == ""


@pytest.mark.parametrize("name", ["\u3164", "Ada\u202egnorw"])
def test_no_event_guest_or_club_has_a_name_that_cannot_be_read(desk, name):
    event = desk(1, start=False)

    assert event.client.patch(event.path, {"name": name}).status_code == 400
    assert event.post(event.about("P1", "rename"), name=name).status_code == 400
    assert event.post(event.about("P1", "club"), club=name).status_code == 400
    event.post("guests", text=f"Name,Club\n{name},Otter\nBo,{name}")
    assert not [each for each in event.read("entries") if name in (each["name"], each["club"])]
