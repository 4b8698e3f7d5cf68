"""Workbooks whose cells are not what they seem, through the import command. The career is fictional."""

from datetime import date

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from registry.models import RecordEntry
from tests.tabular.helpers import saved, workbook

ARGUMENTS = ("--fighter", "Ada Reyes", "--discipline", "boxing")


def career(*second_bout):
    headings = ("Date", "Opponent", "Result", "Time")
    return workbook([headings, (date(2018, 2, 1), "Tam Ostler", "Win"), second_bout])


def dates():
    return list(RecordEntry.objects.order_by("year").values_list("year", "month", "day"))


def test_an_unformatted_date_in_a_workbook_that_counts_from_1904_keeps_its_year(run):
    book = career(42092, "Rui Pardo", "Loss")
    book.epoch = CALENDAR_MAC_1904
    run(saved(book), *ARGUMENTS)
    assert dates() == [(2018, 2, 1), (2019, 3, 30)]


def test_a_year_in_a_date_cell_is_that_year(run):
    book = career(2019, "Rui Pardo", "Loss")
    book.active["A3"].number_format = "yyyy-mm-dd"
    run(saved(book), *ARGUMENTS)
    assert dates() == [(2018, 2, 1), (2019, None, None)]


@pytest.mark.parametrize(
    ("cell", "value", "said"),
    [("B3", "#REF!", "#REF!"), ("D3", 10**12, "1000000000000"), ("A3", 1e308, "1e+308")],
)
def test_an_error_or_an_absurd_value_is_reported_with_its_line(run, cell, value, said):
    book = career(date(2019, 3, 30), "Rui Pardo", "Loss")
    book.active[cell], book.active[cell].number_format = value, "[h]:mm:ss"
    report = run(saved(book), *ARGUMENTS)
    remarks = [*report["errors"], *report["skipped"], *report["warnings"]]
    assert [remark["line"] for remark in remarks if said in remark["reason"]] == [3]
