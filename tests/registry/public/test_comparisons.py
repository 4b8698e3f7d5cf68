"""Two fighters compared, with their meetings and common opponents."""

import pytest

from registry.public import comparisons
from registry.services.merging import merge
from registry.services.profiles import create_profile, withdraw_consent
from registry.services.submitting import submit
from tests.support.children import born_ago, guardian_consents
from tests.support.registry import bout, carded_fighter, consenting_person, verified_bouts


@pytest.fixture
def red(reviewer):
    return consenting_person(reviewer, "Ada Quill")


@pytest.fixture
def blue(reviewer):
    return consenting_person(reviewer, "Ivo Marsh")


@pytest.fixture
def compared(client, red, blue):
    def read():
        assert client.get(f"/fighters/{red.pk}/compare/{blue.pk}/").status_code == 200
        return client.get(f"/api/v1/fighters/{red.pk}/compare/{blue.pk}/").json()

    return read


def opponents_in(comparison):
    return [
        (
            each["name"],
            each["by_name"],
            *([bout["result"] for bout in each[side]] for side in ("red", "blue")),
        )
        for each in comparison["common_opponents"]
    ]


def test_each_verified_meeting_is_told_once_whoever_entered_it(reviewer, red, blue, compared, client):
    verified_bouts(reviewer, red, wins=1, opponent=blue, year=2011, method="ko")
    verified_bouts(reviewer, blue, wins=1, opponent=red, year=2012)
    verified_bouts(reviewer, red, wins=1, opponent=blue, year=2013, kind="exhibition")
    submit(reviewer, red, bout(opponent=blue, year=2014))

    found = compared()

    assert [(each["fighter"], each["bout"]["result"]) for each in found["meetings"]] == [
        (red.pk, "loss"),
        (red.pk, "win"),
    ]
    assert [found[corner]["wins_by"]["knockout"] for corner in ("red", "blue")] == [1, 0]
    assert opponents_in(found) == []
    assert "Ivo Marsh won" in client.get(f"/fighters/{red.pk}/compare/{blue.pk}/").text


def test_a_meeting_that_was_only_typed_says_so_and_is_not_doubled(reviewer, red, blue, compared):
    verified_bouts(reviewer, red, wins=1, opponent_name="IVO MARSH", year=2011, month=None, day=None)
    verified_bouts(reviewer, blue, wins=1, opponent_name="Ada Quill", year=2015)
    verified_bouts(reviewer, blue, losses=1, opponent_name="Ada Quill", year=2011)

    meetings = compared()["meetings"]

    assert [each["bout"]["date"][:4] for each in meetings] == ["2015", "2011"]
    assert meetings[0]["by_name"]


def test_common_opponents_are_one_profile_or_one_name_but_never_two_namesakes(reviewer, red, blue, compared):
    shared, one, other = (create_profile(reviewer, name) for name in ("Noor Vale", "Sam Roe", "Sam Roe"))
    verified_bouts(reviewer, red, wins=1, opponent_name="Tëo Varga")
    verified_bouts(reviewer, blue, draws=1, opponent_name="teo varga")
    verified_bouts(reviewer, red, wins=1, opponent=shared)
    verified_bouts(reviewer, shared, wins=2, opponent=blue, year=2016)
    for fighter, namesake in ((red, one), (blue, other)):
        verified_bouts(reviewer, fighter, wins=1, opponent=namesake)
        verified_bouts(reviewer, fighter, wins=1, opponent_name="")

    assert opponents_in(compared()) == [
        ("Noor Vale", False, ["win"], ["loss", "loss"]),
        ("Tëo Varga", True, ["win"], ["draw"]),
    ]


def test_those_who_have_withdrawn_are_nobodys_common_opponent(reviewer, red, blue, compared):
    linked, typed = (consenting_person(reviewer, name) for name in ("Noor Vale", "Wren Halloway"))
    for year, fighter in enumerate((red, blue), 2010):
        verified_bouts(reviewer, fighter, wins=1, opponent=linked, year=year)
        verified_bouts(reviewer, fighter, wins=1, opponent_name=typed.name)
    assert compared()["common_opponent_count"] == 2

    for person in (linked, typed):
        withdraw_consent(reviewer, person)

    assert compared()["common_opponent_count"] == 0


def test_a_bout_with_a_child_is_never_placed(reviewer, red, blue, compared):
    kit = carded_fighter(reviewer, "Kit Young", birth_date=born_ago(16))
    guardian_consents(reviewer, kit)
    for year, fighter in enumerate((red, blue), 2010):
        verified_bouts(reviewer, fighter, wins=1, opponent=kit, event="Ashgrove Open", year=year)

    [opponent] = compared()["common_opponents"]

    assert [bout["event"] for bout in opponent["red"] + opponent["blue"]] == ["", ""]


def test_only_the_latest_opponents_are_listed_and_the_rest_are_counted(
    reviewer, red, blue, compared, monkeypatch
):
    monkeypatch.setattr(comparisons, "MOST_OPPONENTS", 2)
    for fighter in (red, blue):
        verified_bouts(reviewer, fighter, wins=3)

    found = compared()

    assert [each[0] for each in opponents_in(found)] == ["Opponent 2", "Opponent 1"]
    assert found["common_opponent_count"] == 3


@pytest.mark.parametrize("root", ["", "/api/v1"])
def test_a_merged_fighter_leads_to_the_survivor_and_a_withdrawn_one_is_gone(
    reviewer, red, blue, client, root
):
    twin = create_profile(reviewer, "Ivo Marsch")
    merge(reviewer, blue, twin)
    address = f"{root}/fighters/{red.pk}/compare/{blue.pk}/"

    assert client.get(f"{root}/fighters/{red.pk}/compare/{twin.pk}/").url == address
    withdraw_consent(reviewer, blue)
    reply = client.get(address)
    assert (reply.status_code, "Marsh" in reply.text) == (410, False)


def test_nobody_is_compared_with_themselves(red, client):
    assert client.get(f"/api/v1/fighters/{red.pk}/compare/{red.pk}/").json()["code"] == "same_profile"
    assert client.get(f"/fighters/{red.pk}/compare/{red.pk}/").url == f"/fighters/{red.pk}/compare/"


def test_the_picker_offers_opponents_then_peers_or_whoever_is_searched_for(reviewer, red, blue, client):
    verified_bouts(reviewer, red, wins=3, opponent=blue)
    carded_fighter(reviewer, "Bea Flint")
    carded_fighter(reviewer, "Cal Slate", "judo")

    def offered(query=""):
        groups = client.get(f"/fighters/{red.pk}/compare/{query}").context["groups"]
        return [[person["profile"].name for person in people] for _heading, people in groups]

    assert offered() == [["Ivo Marsh"], ["Bea Flint"]]
    assert offered("?name=slate") == [["Cal Slate"]]
