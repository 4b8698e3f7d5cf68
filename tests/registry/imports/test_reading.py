"""From a file to bouts, with no database."""

from datetime import date

import pytest

from registry.imports.findings import Options
from registry.imports.reading import records_file, words
from registry.imports.reading.titles import titles_won
from tabular import Limits


def read(text, fighter="", **answers):
    return records_file.read_records(text.encode(), Options(fighter, answers=answers), date(2026, 6, 1))


def one(**cells):
    cells = {"Date": "2019-05-03", "Opponent": "Ivo Brandt", "Result": "W"} | cells
    found = read("\t".join(cells) + "\n" + "\t".join(cells.values()))
    assert found.findings.errors == []
    return found.bouts[0]


def dates(*texts, **answers):
    found = read("Date;Opponent;Result\n" + "".join(f"{text};Ivo;W\n" for text in texts), **answers)
    return [bout.date.isoformat() for bout in found.bouts], found.findings


RESULTS = {
    "win": [
        "W",
        "win",
        "WON",
        "def.",
        "Win.",
        "Ｗ",
        "Win[3]",
        "W-KO",
        "WKO",
        "Win (TKO)",
        "Won by decision",
        "ชนะ",
    ],
    "loss": ["L", "Loss", "lost to", "def. by", "L UD", "Defeat"],
    "draw": ["D", "Draw", "Split draw", "Draw (majority)", "tie"],
    "no_contest": ["NC", "N/C", "No Contest", "ND", "NC (accidental clash of heads)"],
}
METHODS = {
    "ko": ["KO", "K.O.", "Knockout", "KO (doctor present)"],
    "tko": [
        "TKO (punches)",
        "KO/TKO",
        "RTD",
        "RSC",
        "TKO - Doctor's Stoppage",
        "TKO (submission to punches)",
    ],
    "submission": ["Submission (punches)", "SUB", "Technical Submission", "Armbar"],
    "decision": [
        "UD",
        "SD",
        "MD",
        "PTS",
        "Decision - Split",
        "2nd extra round decision",
        "Technical decision (cut)",
    ],
    "disqualification": ["DQ", "Disqualification (knees)"],
    "other": ["Overturned", "Could Not Continue", "NC (KO overturned)", "Ippon"],
    "": ["", "N/A", "-"],
}


def spellings(table):
    return [(text, meaning) for meaning, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "result"), spellings(RESULTS))
def test_a_result_is_read_in_its_usual_spellings(text, result):
    assert (one(Result=text).result, one(Result=text).kind) == (result, "contest")


@pytest.mark.parametrize(("text", "method"), spellings(METHODS))
def test_a_method_is_read_in_its_usual_spellings(text, method):
    assert one(Method=text).method == method


@pytest.mark.parametrize("text", ["Submission", "SUBMISSION", "Submission.", "Ｓubmission"])
def test_a_methods_plain_name_adds_no_detail(text):
    assert (one(Method=text).method, one(Method=text).method_text) == ("submission", "")


@pytest.mark.parametrize(
    ("text", "name"),
    [("**Ivo**", "Ivo"), ("Ivo (12-0-1)*", "Ivo"), ("Nan", "Nan"), ("NaN", ""), ("I" + "*" * 90 + "o",) * 2],
)
def test_a_name_loses_only_its_marks(text, name):
    assert one(Opponent=text).opponent.name == name


def test_a_column_of_unknown_opponents_is_pointed_out():
    assert "No row names an opponent" in read("Date,Opponent,Result\n2019,,W\n").findings.warnings[0].reason


def test_a_short_footer_is_not_taken_for_a_cut():
    assert read("Date,Opponent,Result\n2019,Ivo,W\nWins: 1,Losses: 0").findings.errors == []


def test_a_method_may_share_the_results_cell_and_a_time_the_rounds():
    bout = one(Result="Win (TKO)", **{"Round, time": "3 (12), 2:10"})
    assert (bout.method, bout.round, bout.time) == ("tko", 3, "2:10")
    assert one(Result="W by TKO (cut)").method_text == "TKO (cut)"


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ({"Result": "Exhibition"}, "exhibition"),
        ({"Notes": "Exhibition bout."}, "exhibition"),
        ({"Notes": "Held at the exhibition centre", "Event": "Exhibition Hall Gala"}, "contest"),
        ({"Result": "Cancelled"}, "cancelled"),
        ({"Result": "W/O"}, "walkover"),
        ({"Method": "Walkover"}, "walkover"),
        ({"Result": "", "Method": "No contest"}, "contest"),
    ],
)
def test_what_was_not_a_contest_is_marked(cells, kind):
    assert one(**cells).kind == kind


@pytest.mark.parametrize("word", ["V", "KO", "Win/Loss", "W L", "Wet", "Lost?W"])
def test_an_unknown_result_is_asked_about_and_never_guessed(word):
    text = f"Date,Opponent,Result\n2019,Ivo,{word}\n2020,Ada,W\n"
    [error] = read(text).findings.errors
    assert error.line == 2
    [key] = read(text).findings.questions
    assert [bout.result for bout in read(text, **{key: "loss"}).bouts] == ["loss", "win"]
    assert [remark.line for remark in read(text, **{key: "skip"}).findings.skipped] == [2]


def test_the_other_rows_settle_day_and_month_only_when_they_agree():
    assert dates("07/12/2013", "27/10/2013")[0] == ["2013-12-07", "2013-10-27"]
    assert dates("07/12/2013", "10/27/2013")[0] == ["2013-07-12", "2013-10-27"]
    for others in ([], ["2013-10-27"], ["27/10/2013", "10/27/2013"]):
        found, findings = dates("07/12/2013", *others)
        assert (found[0], [warning.line for warning in findings.warnings]) == ("2013", [2])


def test_an_answer_settles_only_the_ambiguous_dates():
    found, findings = dates("07/12/2013", "10/27/2013", day_order="day_first")
    assert (found, findings.warnings) == (["2013-12-07", "2013-10-27"], [])


def test_a_two_digit_year_stops_the_import_until_its_era_is_given():
    assert "two-digit year" in dates("30-Dec-54")[1].errors[0].reason
    assert dates("30-Dec-54", two_digit_years="common")[0] == ["1954-12-30"]
    assert dates("30-Dec-54", two_digit_years="buddhist")[0] == ["2011-12-30"]


def test_an_impossible_date_stops_the_import_unless_such_rows_are_to_be_skipped():
    assert [error.line for error in dates("2019", "31/02/2019")[1].errors] == [3]
    found, findings = dates("2019", "31/02/2019", unreadable_rows="skip")
    assert (found, findings.errors, [remark.line for remark in findings.skipped]) == (["2019"], [], [3])


def test_a_date_may_be_spread_over_columns():
    assert one(Date="", Year="2019", Month="May", Day="3").date.isoformat() == "2019-05-03"
    assert one(Date="3 May", Year="2019").date.isoformat() == "2019-05-03"


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2:26", "0:33"], ["2:26", "0:33"]),
        (["02:26:00", "00:03:00"], ["2:26", "0:03"]),
        (["2:26:00 AM", "12:33:00 AM"], ["2:26", "0:33"]),
        (["00:02:26", "00:03:00"], ["2:26", "3:00"]),
        (["00:03:00"], [""]),
    ],
)
def test_a_time_survives_a_spreadsheets_clock(times, expected):
    found = read("Date,Opponent,Result,Time\n" + "".join(f"2019,Ivo,W,{time}\n" for time in times))
    assert [bout.time for bout in found.bouts] == expected
    assert len(found.findings.warnings) == expected.count("")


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


@pytest.mark.parametrize(
    "text",
    [
        "Date,Fighter,Opponent,Result\n2019,Ada,Ivo,W\n2020,Ada,Ivo,D\n",
        "Date,Winner,Loser,Method\n2019,Ada,Ivo,KO\n2020,Ada,Ivo,Draw (split)\n",
        "Date,Winner,Loser,Result\n2019,Ada,Ivo,KO\n2020,Ada,Ivo,Draw\n",
        "Date,Red corner,Blue corner,Winner\n2019,Ada,Ivo,ADA\n2020,Ada,Ivo,Draw\n",
        "Date,Red,Blue,Winner,Result\n2019,Ada,Ivo,Red,UD\n2020,Ada,Ivo,,Draw\n",
        "Date,Fighter 1,Result,Fighter 2\n2019,Ada,def.,Ivo\n2020,Ada,drew with,Ivo\n",
    ],
)
def test_a_results_table_says_who_won_in_any_of_its_layouts(text):
    found = [(bout.fighter.name, bout.result, bout.opponent.name) for bout in read(text).bouts]
    assert found == [("Ada", "win", "Ivo"), ("Ada", "draw", "Ivo")]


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


def test_the_row_limit_is_exact(monkeypatch):
    assert Limits(megabytes=50, rows=250_000) == records_file.LIMITS
    monkeypatch.setattr(records_file, "LIMITS", Limits(rows=3))
    assert dates(*["2019"] * 3)[1].errors == []
    assert "limit of 3 rows" in dates(*["2019"] * 4)[1].errors[0].reason


def test_every_discipline_is_known_by_its_own_name_and_not_by_part_of_another():
    assert [
        words.discipline_of(text) for text in ("Thai boxing", "Kick-boxing", "muay_thai", "Boxing and MMA")
    ] == [
        "muay_thai",
        "kickboxing",
        "muay_thai",
        None,
    ]


@pytest.mark.parametrize(
    "notes",
    [
        "Lost the Harbour Lightweight Championship",
        "For the vacant Harbour title",
        "Harbour Grand Prix tournament final",
        "Won the Harbour Championship tournament semi-final",
        "Won Harbour title eliminator",
        "Won a shot at the Harbour title",
        "Won the fight but lost the Harbour title on the scales",
        "Wins non-title bout",
        "Defended Harbour Championship. Unified Harbour Interim Championship",
        "Brandt won the Harbour title",
        "Harbour Heavyweight Title Bout",
    ],
)
def test_r10_a_title_lost_defended_or_fought_for_is_not_won(notes):
    assert titles_won(notes) == []


@pytest.mark.parametrize(
    ("notes", "titles"),
    [
        ("Won the vacant Harbour title.", ["Harbour title"]),
        ("Wins Harbour (143 lbs.) Championship; Fight of the Night", ["Harbour (143 lbs.) Championship"]),
        ("Retained the Delta title and won the U.S. Harbour belt", ["U.S. Harbour belt"]),
        ("Won Delta title. Won Harbour title", ["Delta title", "Harbour title"]),
    ],
)
def test_a_title_won_is_named(notes, titles):
    assert titles_won(notes) == titles
