"""Mending pasted rows that a line break in a cell split. All are fictional."""

import pytest

from tests.tabular.helpers import table_of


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
