"""How names are read, and cells that hold two facts are taken apart. All are fictional."""

import pytest

from tests.registry.imports.reading.helpers import CAREER, TABLE, one, record, stored


@pytest.mark.parametrize(
    ("text", "name"),
    [("**Ivo**", "Ivo"), ("Ivo (12-0-1)*", "Ivo"), ("Nan", "Nan"), ("NaN", ""), ("I" + "*" * 90 + "o",) * 2],
)
def test_a_name_loses_only_its_marks(text, name):
    assert one(Opponent=text).opponent.name == name


def page(*rows):
    return "<table>" + "".join("<tr><td>" + "<td>".join(row.split("|")) for row in rows) + "</table>"


RECORD_SITE = (
    "Result|Fighter|Event|Method/Referee|R|Time",
    "win|Oda Pike 4-1-0|Pier 1 - Dawn<br>Feb / 10 / 2018|KO (Punch)<br>Abe Points|1|2:42",
    "loss|Pia Rusk<br>(9-2)|Pier 2<br>Sep / 15 / 2018|Decision (Split)<br>Abe Points|3|5:00",
    "win|#3 Tor Ulme (c)|Pier 3<br>Apr / 13 / 2019|Submission (Kimura)<br>Abe Points|2|1:18",
)


@pytest.mark.parametrize(
    "text",
    [
        page(*RECORD_SITE),
        "\n".join(RECORD_SITE).replace("|", "\t").replace("<br>", " "),
        "\n".join('"' + row.replace("|", '","').replace("<br>", "\n") + '"' for row in RECORD_SITE),
    ],
    ids=["page", "flattened", "quoted"],
)
def test_a_record_sites_cells_are_taken_apart(run, text):
    assert record(run(text, *CAREER)) == (2, 1, 0, 0)
    assert stored("day", "opponent_name", "event", "method", "method_text") == [
        (10, "Oda Pike", "Pier 1 - Dawn", "ko", "KO (Punch)"),
        (15, "Pia Rusk", "Pier 2", "decision", "Decision (Split)"),
        (13, "Tor Ulme", "Pier 3", "submission", "Submission (Kimura)"),
    ]


def test_what_stands_under_a_name_is_left_out_and_reported(run):
    text = page(
        "Date|Opponent|Result",
        "2018|Oda Pike<br>Pier Gym|W",
        "2019|Norway<br>Tor Ulme|L",
        "2020|Pia<br>Rusk|L",
    )
    [warning] = run(text, *CAREER)["warnings"]
    assert stored("opponent_name") == ["Oda Pike", "Tor Ulme", "Pia Rusk"]
    assert "“Pier Gym”" in warning["reason"]


def test_a_statistics_page_with_both_names_one_under_the_other_is_read(run):
    text = page(
        "W/L|Fighter|Kd|Str|Event|Method|Round|Time",
        "win|Nia Holt<br>Oda Pike|1<br>0|20<br>9|Pier 1<br>Feb. 10, 2018|SUB<br>Armbar|1|2:42",
        "loss|Nia Holt<br>Pia Rusk|0<br>0|31<br>44|Pier 2<br>Sep. 15, 2018|U-DEC|3|5:00",
    )
    assert record(run(text, *CAREER)) == (1, 1, 0, 0)
    assert stored("opponent_name", "method") == [("Oda Pike", "submission"), ("Pia Rusk", "decision")]


def test_both_names_and_both_results_may_each_share_a_cell(run):
    text = (
        "EVENT,BOUT,OUTCOME,METHOD,DATE\nPier 1,Nia Holt vs. Oda Pike,W/L,KO/TKO,2018-02-10\n"
        "Pier 2,Pia Rusk  vs. Nia Holt,L/W,Submission,2018-09-15\n"
        "Pier 3,Nia Holt v Tor Ulme,D/D,Decision - Split,2019-04-13\n"
        "Pier 4,Nia Holt vs Vera Wynn,NC/NC,Overturned,2019-10-19\n"
    )
    assert record(run(text, *TABLE, "--dry-run")) == record(run(text, *CAREER)) == (2, 0, 1, 1)
    assert "two names" in run(f"{text}Pier 5,Nia Holt,W/L,KO,2020\n", *TABLE)["errors"][0]["reason"]


def test_a_verb_between_two_names_gives_the_result(run):
    text = "Date,Bout,Method\n2018,Nia Holt def. Oda Pike,KO\n2019,Nia Holt lost to Pia Rusk,UD\n"
    assert record(run(text, *TABLE)) == (1, 1, 0, 0)


def test_an_invisible_name_is_an_unknown_opponent(run):
    run("Date,Opponent,Result\n2018,\u3164,W\n2019,Oda Pike,W\n", *CAREER)
    assert stored("opponent_name") == ["", "Oda Pike"]
