"""A bout that one file tells twice counts once. All are fictional."""

import pytest

from registry.models import RecordEntry
from tests.registry.imports.planning.helpers import (
    ONA,
    VOUCHED,
    answer,
    career,
    records,
    said,
    stopped_by,
    table,
)

pytestmark = pytest.mark.usefixtures("reviewer")


BOTH_SIDES = table(
    "2017-04-08,Ona Pell,Teo Varga,W,KO,",
    "2017-09-16,Ona Pell,Rui Tavares,L,UD,",
    "2017-04-08,Teo Varga,Ona Pell,L,TKO,Lantern 7",
    "2017-09-16,Rui Tavares,Ona Pell,W,UD,",
)


@pytest.mark.parametrize("arguments", [VOUCHED, ONA])
def test_a_bout_told_from_both_sides_counts_once_and_a_warning_counts_the_rows(run, arguments):
    report = run(BOTH_SIDES, *arguments)
    assert (report["added"], records()["Ona Pell"]) == (2, "1–1–0")
    assert "2 rows tell a bout a second time" in said(report)
    assert RecordEntry.objects.get(month=4).event == "Lantern 7"
    assert run(BOTH_SIDES, *arguments)["added"] == 0


def test_mirrored_rows_pair_off_one_to_one_so_a_rematch_that_night_counts_twice(run):
    run(table(*["2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-04-08,Teo Varga,Ona Pell,L,KO,"] * 2), *VOUCHED)
    assert records() == {"Ona Pell": "2–0–0", "Teo Varga": "0–2–0"}


def test_joining_two_rows_keeps_the_title_in_the_winners_notes(run):
    rows = "2017-04-08,Teo Varga,Ona Pell,L,Lost the Quay title\n"
    rows += "2017-04-08,Ona Pell,Teo Varga,W,Won the Quay title\n"
    report = run(f"Date,Fighter,Opponent,Result,Notes\n{rows}", *VOUCHED)
    assert (report["added"], [title["fighter"] for title in report["titles"]]) == (1, ["Ona Pell"])


@pytest.mark.parametrize(("key", "value", "wins"), [("both_sides:3", "one", 1), ("both_sides", "two", 2)])
def test_mirrored_rows_a_day_apart_ask(run, key, value, wins):
    rows = table("2017-12-31,Ona Pell,Teo Varga,W,KO,", "2018-01-01,Teo Varga,Ona Pell,L,KO,")
    assert stopped_by(run(rows, *VOUCHED)) == ["both_sides:3"]
    run(rows, *VOUCHED, answer(key, value))
    assert records()["Ona Pell"] == f"{wins}–0–0"


def test_swapped_corners_in_one_year_are_not_joined_in_a_table_that_tells_each_bout_once(run):
    others = [f"{year},Ona Pell,Rui Tavares,W,," for year in range(2010, 2016)]
    rows = table("2017,Ona Pell,Teo Varga,W,,", "2017,Teo Varga,Ona Pell,L,,", *others)
    assert stopped_by(run(rows, *VOUCHED)) == ["both_sides:3"]


def test_mirrored_rows_that_spell_a_name_in_two_ways_ask_who_it_is(run):
    rows = table("2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-04-08,T. Varga,Ona Pell,L,KO,")
    assert stopped_by(run(rows, *VOUCHED)) == ["person:t. varga"]
    run(rows, *VOUCHED, answer("person:t. varga", "as:teo varga"))
    assert records() == {"Ona Pell": "1–0–0", "Teo Varga": "0–1–0"}


@pytest.mark.parametrize(("result", "no_contests"), [("L", 1), ("W", 0)])
def test_rows_in_which_both_lose_or_both_win_are_named_and_nobody_wins(run, result, no_contests):
    rows = table(f"2017-04-08,Ona Pell,Teo Varga,{result},KO,", f"2017-04-08,Teo Varga,Ona Pell,{result},KO,")
    report = run(rows, *VOUCHED)
    assert "Lines 2 and 3" in said(report)
    assert list(RecordEntry.objects.values_list("result", flat=True)) == ["no_contest"] * no_contests


@pytest.mark.parametrize(("value", "record"), [("first", "1–0–0"), ("second", "0–1–0"), ("two", "1–1–0")])
def test_the_importer_can_say_which_of_two_contradicting_rows_is_right(run, value, record):
    rows = table("2017-04-08,Ona Pell,Teo Varga,W,KO,", "2017-04-08,Teo Varga,Ona Pell,W,KO,")
    run(rows, *VOUCHED, answer("both_sides:3", value))
    assert records()["Ona Pell"] == record


def test_a_table_of_winners_and_losers_may_have_each_win_once_in_a_night(run):
    run("Date,Winner,Loser\n2017-04-08,Ona Pell,Teo Varga\n2017-04-08,Teo Varga,Ona Pell\n", *VOUCHED)
    assert records() == {"Ona Pell": "1–1–0", "Teo Varga": "1–1–0"}


def test_a_career_pasted_twice_asks(run):
    rows = career(*[f"201{n}-04-08,Rival {n},W,KO," for n in range(3)] * 2)
    assert stopped_by(run(rows, *ONA)) == ["repeated_rows"]
    run(rows, *ONA, answer("repeated_rows", "one"))
    assert records() == {"Ona Pell": "3–0–0"}
