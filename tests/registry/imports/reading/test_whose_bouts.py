"""Several fighters' bouts are never taken as one career without asking. All are fictional."""

import pytest

from tests.registry.imports.reading.helpers import CAREER, TABLE, answers, asked, record, stored, warnings

SEVERAL = (
    "2018-02-10,71,Nia Holt,81,Oda Pike,W,ko\n2018-09-15,71,Nia Holt,82,Pia Rusk,W,tko\n"
    "2019-04-13,72,Ravi Sole,83,Tor Ulme,L,ko\n2019-10-19,73,Vera Wynn,84,Yan Zeller,L,ko\n"
)


def test_a_table_of_several_boxers_gives_each_their_own_bouts(run):
    text = f"fight_date,boxer_id,boxer_name,opp_id,opp_name,result,method\n{SEVERAL}"
    report = run(text, *TABLE, "--dry-run")
    assert (report["added"], record(report)) == (4, (2, 0, 0, 0))
    report = run(text, *CAREER, *answers("column:5=opponent"))
    assert (report["added"], record(report)) == (2, (2, 0, 0, 0))


def test_an_unknown_column_of_varying_names_stops_a_table_being_taken_as_one_career(run):
    text = f"date,k1,pugil,k2,foe,result,method\n{SEVERAL}"
    report = run(text, *CAREER, *answers("column:5=opponent"))
    assert (list(asked(report)), stored("pk")) == (["column:2", "column:3"], [])
    report = run(text, *CAREER, *answers("column:5=opponent", "column:3=fighter"))
    assert record(report) == (2, 0, 0, 0)


@pytest.mark.parametrize(("heading", "given"), [("boxer_id", []), ("subject", ["column:2=fighter_id"])])
def test_a_career_whose_own_ids_vary_asks_which_id_is_meant(run, heading, given):
    text = f"date,{heading},opponent,result\n2018,71,Oda Pike,W\n2019,71,Pia Rusk,W\n2020,72,Tor Ulme,L\n"
    assert run(text, *CAREER)["errors"]
    assert list(asked(run(text, *CAREER, *answers(*given)))["own_id"]["choices"]) == ["71", "72"]
    report = run(text, *CAREER, *answers(*given, "own_id=71"))
    assert (record(report), [skipped["line"] for skipped in report["skipped"]]) == ((2, 0, 0, 0), [4])


def test_a_careers_referees_and_row_numbers_are_not_taken_for_fighters(run):
    text = "No.,Date,Opponent,Result,Referee\n1,2018,Oda Pike,W,Abe Cole\n2,2019,Pia Rusk,L,Dee Eske\n"
    report = run(text, *CAREER)
    assert (record(report), report["warnings"]) == ((1, 1, 0, 0), [])
    assert [column["filled"] for column in report["columns"] if column["meaning"] == "ignore"] == [2, 2]


def test_names_that_head_each_run_of_rows_are_not_taken_as_one_career(run):
    rows = "Nia Holt,2017,Oda Pike,W\n,2018,Pia Rusk,L\n,2019,Pia Rusk,L\n"
    rows += "Ravi Sole,2019,Tor Ulme,W\n,2021,Yan Zeller,L\n"
    assert list(asked(run(f"Who,Date,Opponent,Result\n{rows}", *CAREER))) == ["column:1"]
    assert warnings(run(f"Fighter,Date,Opponent,Result\n{rows}", *CAREER), "3 rows do not name")


def test_runs_of_surnames_under_an_unknown_heading_are_not_taken_as_one_career(run):
    text = "Who,Date,Opponent,Result\nHolt,2018,Oda Pike,W\nHolt,2019,Pia Rusk,W\nSole,2019,Tor Ulme,L\n"
    assert list(asked(run(text, *CAREER))["column:1"]["choices"]) == ["fighter", "ignore"]


@pytest.mark.parametrize(
    ("heading", "row", "values"),
    [
        ("date,lic,opponent,result", "{date},{value},{opponent},W", ("71", "72")),
        ("date,who,opponent,result", "{date},{value},{opponent},W", ("holt", "sole")),
        ("date,opponent,result,lic", "{date},{opponent},W,{value}", ("GB40171", "GB40172")),
    ],
)
def test_fighters_whose_rows_are_mixed_together_are_not_taken_as_one_career(run, heading, row, values):
    rows = (
        row.format(date=2015 + number, value=values[number % 2], opponent=opponent)
        for number, opponent in enumerate(("Oda Pike", "Pia Rusk", "Tor Ulme", "Yan Zeller"))
    )
    report = run("\n".join([heading, *rows, ""]), *CAREER)
    assert "several fighters" in report["errors"][0]["reason"]
    assert stored("pk") == []


def test_small_numbers_and_single_words_after_the_opponent_do_not_stop_a_career(run):
    text = (
        "date,opponent,result,sched,belt\n"
        "2015,Oda Pike,W,3,blue\n2016,Pia Rusk,W,5,brown\n2017,Tor Ulme,L,3,blue\n"
    )
    assert record(run(text, *CAREER)) == (2, 1, 0, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Nia Holt\nDate,Opponent,Result\n2018,Oda Pike,W\nRavi Sole\nDate,Opponent,Result\n2019,Tor Ulme,L\n",
        "Date,Opponent,Result\nNia Holt\n2018,Oda Pike,W\nRavi Sole\n2019,Tor Ulme,L\n",
    ],
)
def test_careers_one_under_another_are_not_taken_as_one_without_asking(run, text):
    report = run(text, *CAREER)
    assert ("“Nia Holt” and “Ravi Sole”" in asked(report)["one_career"]["text"], stored("pk")) == (True, [])
    assert record(run(text, *CAREER, *answers("one_career=yes"))) == (1, 1, 0, 0)
