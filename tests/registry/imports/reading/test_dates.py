"""How a table's dates are read. All are fictional."""

from datetime import date

import pytest
from django.utils.translation import override

from registry.imports.findings import Options
from registry.imports.reading.records_file import read_records
from tests.registry.imports.reading.helpers import CAREER, dates, one, stored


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
    ("text", "month"),
    [(text, None) for text in ("2018-??-??", "2018-?-?", "??/??/2018", "00.00.2018", "2018-??-15", "2018?")]
    + [(text, 3) for text in ("??/03/2018", "xx.03.2018", "?? March 2018", "2018 Mar ?", "2018-03-?")],
)
def test_a_date_with_unknown_parts_keeps_those_it_gives(run, text, month):
    run(f"Date,Opponent,Result\n{text},Oda Pike,W\n", *CAREER)
    assert stored("year", "month", "day") == [(2018, month, None)]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [("Year", "2018.0", (2018, None, None)), ("Year,Month,Day", "2018.0,2.0,10.0", (2018, 2, 10))],
)
def test_a_date_in_whole_numbers_with_a_point_is_read(run, headings, cells, expected):
    run(f"{headings},Opponent,Result\n{cells},Oda Pike,W\n", *CAREER)
    assert stored("year", "month", "day") == [expected]


def test_a_warning_from_the_reading_process_is_wholly_in_the_readers_language():
    with override("th"):
        found = read_records(b"Date,Opponent,Result\n5/8/2022,Ivo,W\n", Options(), date(2026, 6, 1))

    assert "หรือ" in found.findings.warnings[0].reason
