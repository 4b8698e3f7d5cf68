"""Reading CSV, TSV and pasted text. All are fictional."""

import pytest

from tabular import Limits, read_tables
from tests.tabular.helpers import BOUTS, as_text, cells


def test_a_markdown_table_loses_its_markup():
    assert cells("| Name | Seed |\n|:--|---:|\n| **Ivo** | [1](/seeds) |") == [
        ("", "Name", "Seed"),
        ("", "Ivo", "1"),
    ]


def test_quotation_marks_in_pasted_text_swallow_nothing():
    rows = [("Name", "Gym", "Seed"), ('"Anvil" Brandt', '"', "1"), ("Noël", "Linz", "2"), ("Ivo", '"', "3")]
    assert cells("\n".join(map("\t".join, rows))) == rows
    del rows[1]
    rows.insert(1, ("Ada", '"', "1"))
    assert cells("\n".join(map("\t".join, rows))) == rows


def test_rows_keep_the_numbers_of_their_lines():
    [table] = read_tables(b'sep=,\nName,Note\n\nIvo,"two\nlines"\nAda,x\n', Limits()).tables
    assert [(row.line, row.cells[1]) for row in table.rows] == [(2, "Note"), (4, "two lines"), (6, "x")]


@pytest.mark.parametrize("separator", "#~^¦:")
def test_an_unusual_separator_is_found(separator):
    assert cells(as_text(BOUTS, delimiter=separator)) == BOUTS
