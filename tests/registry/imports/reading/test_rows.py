"""How titles, sections and footers are told from bouts, and every row is counted. All are fictional."""

from registry.imports.reading import records_file
from tabular import Limits
from tests.registry.imports.reading.helpers import CAREER, TABLE, dates, read, stored, warnings


def test_a_short_footer_is_not_taken_for_a_cut():
    assert read("Date,Opponent,Result\n2019,Ivo,W\nWins: 1,Losses: 0").findings.errors == []


def test_titles_repeated_headers_and_footers_are_not_bouts():
    found = read(
        "Kickboxing record,,\n,,\nRES.,Opponent ,date\nW,Ivo (c),2019\nWon the Harbour title,,\n"
        "RES.,Opponent ,date\nL,Unknown,2018\nW,Ada,\n,Noël,2027\nTotal,2,\n"
    )
    assert [(bout.opponent.name, bout.notes) for bout in found.bouts] == [
        ("Ivo", "Won the Harbour title"),
        ("", ""),
    ]
    assert [remark.line for remark in found.findings.skipped] == [8, 9, 10]
    assert (found.title_discipline, found.findings.errors) == ("kickboxing", [])


def test_the_row_limit_is_exact(monkeypatch):
    assert Limits(megabytes=50, rows=250_000) == records_file.LIMITS
    monkeypatch.setattr(records_file, "LIMITS", Limits(rows=3))
    assert dates(*["2019"] * 3)[1].errors == []
    assert "limit of 3 rows" in dates(*["2019"] * 4)[1].errors[0].reason


def test_the_counts_add_up_to_the_file_and_every_row_can_be_listed(run):
    headings = "Date,Fighter,Opponent,Result,Method\n"
    run(f"{headings}2017,Nia Holt,Yan Zeller,W,KO\n", *CAREER)
    text = (
        f"Pier results\n{headings}2017,Nia Holt,Yan Zeller,W,KO\n2018,Nia Holt,Oda Pike,W,Nocaute\n"
        f"Won the Pier title\n2019,Ravi Sole,Tor Ulme,L,KO\n{headings}2020,Vera Wynn,Tor Ulme,L,KO\nTotal,4\n"
    )
    report = run(text, *CAREER, "--rows")
    assert [row["status"] for row in report["rows"]] == [
        *("heading", "heading", "duplicate", "new", "note", "skipped", "heading", "skipped", "skipped")
    ]
    assert (report["row_count"], sum(report["counts"].values()), report["counts"]["skipped"]) == (9, 9, 3)
    assert (report["rows"][3]["method"], report["rows"][3]["method_group"]) == ("Nocaute", "ko")


def test_a_bout_above_the_headings_is_reported(run):
    report = run("2017,Yan Zeller,W\nDate,Opponent,Result\n2018,Oda Pike,W\n", *CAREER)
    assert [skipped["line"] for skipped in report["skipped"]] == [1]


def test_headings_with_no_rows_are_told_that_there_are_no_bouts(run):
    assert "no bouts" in run("Date,Bout,Outcome\n", *TABLE)["errors"][0]["reason"]


def test_a_row_that_heads_a_section_gives_the_class_and_discipline_of_the_bouts_below_it(run):
    text = (
        "Date,Opponent,Result\n2015,Oda Pike,W\nAmateur record\n2016,Pia Rusk,W\n"
        "Professional boxing career\n2017,Tor Ulme,W\nJudo Night in Leeds\n2018,Yan Zeller,W\n"
    )
    report = run(text, *CAREER)
    assert stored("bout_class", "discipline") == [
        ("pro", "mma"),
        ("amateur", "mma"),
        ("pro", "boxing"),
        ("pro", "boxing"),
    ]
    assert [warning["line"] for warning in warnings(report, "bouts below")] == [3, 5]
    assert [skipped["line"] for skipped in report["skipped"]] == [7]
