"""Tables as record sites, browsers and spreadsheets leave them. Everyone in them is fictional."""

from datetime import date, timedelta

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900

from tabular import Headings, Limits, read_tables, without_footnotes
from tests.common.test_tables import as_text, cells, saved, workbook

EPOCHS = pytest.mark.parametrize("epoch", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904], ids=["1900", "1904"])
BOUTS = [
    ("Result", "Opponent", "Date", "Time"),
    ("Win", "Tam Ostler", "May 3, 2019", "2:10"),
    ("Loss", "Rui Pardo", "June 4, 2020", "5:00"),
]


def table_of(data):
    [table] = read_tables(data.encode() if isinstance(data, str) else data, Limits()).tables
    return table


@pytest.mark.parametrize("separator", "#~^¦:")
def test_an_unusual_separator_is_found(separator):
    assert cells(as_text(BOUTS, delimiter=separator)) == BOUTS


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp874", "สมชาย ศิษย์ครูดำ"),
        ("cp932", "たなか ゆうき"),
        ("cp1251", "Анна Белова"),
        ("cp1252", "José Ferrão"),
    ],
)
def test_one_name_in_a_windows_encoding_is_read(encoding, name):
    data = as_text([*BOUTS, ("Win", name, "July 5, 2021", "0:30")]).encode(encoding)
    assert cells(data)[-1][1] == name
    assert read_tables(data, Limits()).encoding_is_a_guess == (encoding != "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_is_read(encoding):
    data = as_text([*BOUTS * 3_000, ("Win", "José Ferrão")]).encode(encoding)
    assert cells(data)[-1][1] == "José Ferrão"


@pytest.mark.parametrize(
    "beside",
    [
        '<img alt="Peru" src="pe.png">',
        "<svg><title>Peru</title></svg>",
        '<span class="flag">PE</span>',
        '<span class="flag-icon flag-icon-pe">Peru</span>',
        '<span class="sr-only">Sort by this column</span>',
        '<i class="material-icons">arrow_upward</i>',
        '<span class="d-none">pardo, rui</span>',
        '<span class="key">pardo, rui</span>',
        '<span style="font-size: 0">pardo, rui</span>',
        "\U0001f1f5\U0001f1ea",
        "⇅",
    ],
)
def test_flags_arrows_and_sort_keys_on_a_page_are_no_part_of_a_name(beside):
    style = "<style>td .key, .other { display: none } @media print { .name { display: none } }</style>"
    page = f"{style}<table><tr><td>{beside}<a class=name>Rui Pardo</a> Jr</table>"
    assert cells(page) == [("Rui Pardo Jr",)]


def test_what_is_all_that_a_cell_holds_is_not_taken_for_decoration():
    page = '<table><tr><td><img src=w.png><span class="sr-only">Win</span><td><b class=flag>PE</b></table>'
    assert cells(page) == [("Win", "PE")]


def test_flags_and_arrows_in_copied_text_can_be_dropped():
    scotland = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    assert without_footnotes(f"\U0001f1f5\U0001f1ea Rui {scotland} Pardo") == "Rui Pardo"
    assert without_footnotes("△ 判定") == "△ 判定"
    assert Headings({"date": ["date"]}).look_up("Date ⬍") == ("date", 0)


def test_pasted_rows_that_a_line_break_split_are_put_together_and_reported():
    table = table_of(
        "Result\tOpponent\tEvent\tMethod\tRound\n"
        "Win\tTam Ostler\tQuay 4\nMay 3, 2019\tKO\nLena Voss\t1\n"
        "Loss\tRui Pardo\tQuay 6\tDecision\t3\n"
        "Win\tIke Dunne\n8-1-0\nWales\tQuay 9\tTKO\t2"
    )
    assert [(row.line, len(row.cells)) for row in table.rows] == [(1, 5), (2, 5), (5, 5), (6, 5)]
    assert table.rows[1].lines(2) == ("Quay 4", "May 3, 2019")
    assert table.rows[3].lines(1) == ("Ike Dunne", "8-1-0", "Wales")
    [(line, remark)] = table.remarks
    assert (line, "2 rows were put together" in remark) == (2, True)


@pytest.mark.parametrize(
    ("lines", "reported"),
    [
        (["2019-05-03\tTam Ostler\tWin", "2020-06-04\tRui Pardo\tLoss"], False),
        (["Win\tTam Ostler\tQuay 4", "Loss\tRui Pardo\tOpen night"], True),
        (["Win\tTam Ostler", "8-1-0\tQuay 4"], True),
    ],
    ids=["each with a date", "beginning alike", "too few cells"],
)
def test_short_lines_that_may_be_rows_of_their_own_are_never_joined(lines, reported):
    table = table_of("\n".join(["A\tB\tC\tD\tE", *lines]))
    assert [row.cells for row in table.rows[1:]] == [tuple(line.split("\t")) for line in lines]
    assert [line for line, _ in table.remarks] == ([2] if reported else [])


def test_the_sign_that_the_paste_box_shows_for_a_line_break_is_one():
    row = table_of("Event\tRound\nQuay 4 ↵ May 3, 2019\t1").rows[1]
    assert (row.cell(0), row.lines(0)) == ("Quay 4 May 3, 2019", ("Quay 4", "May 3, 2019"))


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


@pytest.mark.parametrize(
    "lines",
    [
        [
            "Loss\tRui Pardo\t",
            "Quay 6",
            "Decision",
            "6",
            "Win\tIke Dunne 8-1\tQuay 4",
            "2019\tTKO",
            "Lena\t2",
        ],
        ["Win\tTam\tQuay", "Leeds\tKO", "Lena\t1", "Loss\tRui\tQuay", "May 2019\tTKO", "Lena\t2"],
    ],
    ids=["a browser drops the tab after a block", "after a row in doubt"],
)
def test_the_end_of_one_broken_row_is_never_joined_to_the_start_of_the_next(lines):
    table = table_of("\n".join(["A\tB\tC\tD\tE", *lines]))
    assert len(table.rows) == 1 + len(lines)
    assert [line for line, _ in table.remarks] == [2]
