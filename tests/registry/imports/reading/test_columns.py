"""Which table and columns of a file are read, and what is said of the rest. All are fictional."""

import pytest

from registry.imports.reading import words
from tests.registry.imports.reading.helpers import (
    CAREER,
    TABLE,
    answers,
    asked,
    coded,
    one,
    read,
    record,
    stored,
    warnings,
)


def test_a_column_of_unknown_opponents_is_pointed_out():
    assert "No row names an opponent" in read("Date,Opponent,Result\n2019,,W\n").findings.warnings[0].reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Opponent,Result\n", "no bouts"),
        ("Date,Opponent\n2019,Ivo\n", "No column gives the result"),
        ("Date,Red,Blue\n2019,Ada,Ivo\n", "No column gives the result"),
        ("Date,Opponent,Result,Result\n2019,Ivo,W,L\n", "Columns 3 and 4 are both"),
        ("Opponent,Date,Result\nBrandt, Ivo,2019,W\n", "more cells than there are headings"),
        ("Date,Opponent,Result\n2019,Ivo,W\nResult,Opponent,Date\nW,Ada,2020\n", "other columns starts here"),
        ("Date,Result,Opponent,Event\n2019,W,Ivo,Gala\n2020,W,Ad", "cut off"),
        ("Date,Winner,Loser,Result\n2019,Ada,Ivo,L\n", "named as the winner"),
        ("Date,Red,Blue,Winner\n2019,Ada,Ivo,Noël\n", "does not name one of"),
        ("Date,Red,Blue,Result\n2019,Ada,Ivo,W\n", "Whose result"),
        (f"Date,Opponent,Result\n2019,{'x' * 121},W\n", "120 characters"),
        ("Date,Opponent,Result\n2019,#REF!,W\n", "spreadsheet's error"),
        ("Date,Fighter,Fighter ID,Opponent,Result\n2019,Ada,1.23E+15,Ivo,W\n", "rounded the id"),
        ("Date,Opponent,Result,Sport\n2019,Ivo,W,Chess\n", "not one of the disciplines"),
    ],
)
def test_a_table_that_would_need_a_guess_is_refused_with_the_cause(text, cause):
    assert cause in read(text).findings.errors[0].reason


def test_columns_can_be_named_where_there_are_no_headings():
    text = "2019,Ivo,W\n2020,Ada,L\n"
    assert "No column gives" in read(text).findings.errors[0].reason
    named = read(text, **{"column:1": "date", "column:2": "opponent", "column:3": "result"})
    assert [bout.result for bout in named.bouts] == ["win", "loss"]


def test_a_class_column_counts_only_if_it_says_pro_or_amateur():
    assert (one(Class="Lightweight").bout_class, one(Class="Amateur").bout_class) == ("", "amateur")


def test_of_several_tables_of_bouts_the_importer_chooses():
    table = "<h2>{}</h2><table><tr><th>Date<th>Opponent<th>Result<tr><td>2019<td>Ivo<td>W</table>".format
    box = "<table><tr><td>Born<td>1990</table>"
    assert read(box + table("Boxing")).title_discipline == "boxing"
    page = box + table("Boxing") + table("Muay Thai")
    assert list(read(page).findings.questions["table"].choices) == ["2", "3"]
    assert read(page, table="3").title_discipline == "muay_thai"


def test_every_discipline_is_known_by_its_own_name_and_not_by_part_of_another():
    assert [
        words.discipline_of(text) for text in ("Thai boxing", "Kick-boxing", "muay_thai", "Boxing and MMA")
    ] == [
        "muay_thai",
        "kickboxing",
        "muay_thai",
        None,
    ]


def test_unused_columns_of_ids_and_of_unknown_things_are_reported_with_a_count(run):
    text = "date,winner,loser,w_pid,mood\n2018,Nia Holt,Oda Pike,71,calm\n2019,Nia Holt,Pia Rusk,71,\n"
    ids, unknown = run(text.replace("w_pid", "champ_id"), *TABLE)["warnings"]
    assert "“champ_id”" in ids["reason"]
    assert "2 ids" in ids["reason"]
    assert "“mood”" in unknown["reason"]
    assert "1 value" in unknown["reason"]


def test_a_winners_id_is_not_taken_for_the_first_corners(run):
    text = "date,boxer_a,boxer_a_id,boxer_b,boxer_b_id,winner_id\n2018,Nia Holt,71,Oda Pike,81,81\n"
    report = run(text, *TABLE)
    assert [(fighter["ref"], fighter["wins"]) for fighter in report["fighters"]] == [("71", 0), ("81", 1)]


def test_an_answer_that_fits_nothing_is_reported(run):
    text = coded("Date;Opponent;Result;Method", "W L")
    report = run(text, *CAREER, *answers("result:q=loss", "column:9=notes"))
    assert (len(warnings(report, "result:q")), len(warnings(report, "column:9"))) == (1, 1)
    assert "must be one of" in run(text, *CAREER, *answers("method:ko=nap"))["errors"][0]["reason"]


def test_a_lone_fighter_column_is_asked_about(run):
    text = "Date,Fighter,Result\n2018,Oda Pike,W\n2019,Pia Rusk,L\n"
    assert list(asked(run(text, *CAREER))) == ["column:2"]
    assert record(run(text, *CAREER, *answers("column:2=opponent"))) == (1, 1, 0, 0)


def test_of_two_columns_headed_as_results_the_one_that_holds_methods_is_the_method(run):
    run("Date,Opponent,W/L,Result\n2018,Oda Pike,W,KO\n2019,Pia Rusk,L,UD\n", *CAREER)
    assert stored("result", "method") == [("win", "ko"), ("loss", "decision")]


def test_a_boxing_sites_columns_without_headings_are_read_or_reported(run):
    text = (
        "date\topponent\tw-l-d\t\tresult\t\trounds\n"
        "2018-02-10\tOda Pike *\t12 3 0\tPier Hall, Hull\tW\tTKO\t4/10\n"
        "2019-04-13\tPia Rusk\tdebut\tDock Arena, Leith\tL\tUD\t10/10\n"
    )
    report = run(text, *CAREER)
    assert stored("opponent_name", "method", "round") == [
        ("Oda Pike", "tko", 4),
        ("Pia Rusk", "decision", 10),
    ]
    assert warnings(report, "Pier Hall")


def test_an_unknown_column_of_methods_is_offered_as_the_method(run):
    text = coded("Date;Opponent;Result;Manner", "W L")
    question = asked(run(text, *CAREER, "--dry-run"))["column:4"]
    assert (list(question["choices"]), question["required"]) == (["method", "ignore"], False)
