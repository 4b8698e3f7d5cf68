"""Reading XLSX workbooks. All are fictional."""

from datetime import date, datetime, time, timedelta

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900

from tabular import Limits, read_tables
from tests.tabular.helpers import cells, saved, table_of, workbook


def test_a_workbook_gives_each_visible_sheet_with_dates_times_and_merged_cells_as_text():
    book = workbook(
        [[date(2019, 5, 3), time(2, 26), 3.0], [None, datetime.fromisoformat("2019-05-03 21:00")]]
    )
    book.active.merge_cells("A1:A2")
    book.create_sheet("Empty")
    book.create_sheet("Second").append(["x"])
    book.create_sheet("Hidden").append(["y"])
    book["Hidden"].sheet_state = "hidden"
    first, second = read_tables(saved(book), Limits()).tables
    assert [row.cells for row in first.rows] == [
        ("2019-05-03", "02:26:00", "3"),
        ("2019-05-03", "2019-05-03 21:00:00"),
    ]
    assert second.name == "Second"


EPOCHS = pytest.mark.parametrize("epoch", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904], ids=["1900", "1904"])


def column_of(values, epoch=CALENDAR_WINDOWS_1900, number_format="yyyy-mm-dd"):
    book = workbook([])
    book.epoch = epoch
    for line, value in enumerate(values, 1):
        book.active.cell(line, 1, value).number_format = number_format
        book.active.cell(line, 2, "x")
    return table_of(saved(book))


def test_a_count_of_days_is_a_date_by_its_own_workbooks_calendar():
    table = column_of([42092], CALENDAR_MAC_1904, "General")
    assert (table.rows[0].cell(0), table.date_text(table.rows[0].cell(0))) == ("42092", "2019-03-30")
    assert table.date_text("2019") == "2019"


@EPOCHS
def test_a_year_typed_into_a_column_of_dates_is_that_year(epoch):
    table = column_of([date(2018, 2, 1), 2019, 2562], epoch)
    assert [row.cell(0) for row in table.rows] == ["2018-02-01", "2019", "2562"]


@EPOCHS
@pytest.mark.parametrize("values", [[2019], [3, date(2018, 2, 1)]], ids=["alone", "a small number"])
def test_a_number_that_only_its_format_makes_a_date_is_remarked_on(epoch, values):
    assert f"the number {values[0]}" in column_of(values, epoch).rows[0].remark(0)


def test_dates_that_really_are_so_old_stay():
    days = [date(1905, 7, 11) + timedelta(days) for days in (0, 200, 3_000)]
    table = column_of(days)
    assert [(row.cell(0), row.remark(0)) for row in table.rows] == [(str(day), "") for day in days]


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#DIV/0!"])
def test_a_spreadsheets_error_is_remarked_on_in_a_workbook_and_in_its_csv(error):
    for row in (column_of([error]).rows[0], table_of(f"{error},x\nTam,x\n").rows[0]):
        assert (row.cell(0), error in row.remark(0), row.remark(1)) == (error, True, "")


def test_a_formula_that_was_never_worked_out_is_remarked_on():
    assert "formula" in column_of(["=C1"]).rows[0].remark(0)


@pytest.mark.parametrize("number_format", ["yyyy-mm-dd", "[h]:mm:ss", "General"])
@pytest.mark.parametrize("value", [-5, 10**9, -(10**12), 1e308])
def test_a_number_that_can_be_no_date_or_time_stays_that_number(value, number_format):
    assert column_of([value], number_format=number_format).rows[0].cell(0) == str(value)


def test_a_time_of_over_a_day_is_no_date():
    assert column_of([25 / 24], number_format="h:mm").rows[0].cell(0) == "25:00:00"


@EPOCHS
@pytest.mark.parametrize(
    ("number_format", "expected"),
    [
        ("mmm-yy", "2020-03"),
        ("[$-de-DE]mmmm\\ yyyy;@", "2020-03"),
        ("d-mmm-yy", "2020-03-01"),
        ("yyyy-mm-dd", "2020-03-01"),
    ],
)
def test_a_month_typed_into_a_cell_gains_no_day(epoch, number_format, expected):
    book = workbook([(date(2020, 3, 1), date(2020, 3, 14), date(2020, 4, 1))])
    book.epoch = epoch
    book.active["A1"].number_format = book.active["B1"].number_format = number_format
    assert cells(saved(book)) == [(expected, "2020-03-14", "2020-04-01")]
