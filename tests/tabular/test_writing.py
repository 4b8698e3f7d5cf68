"""Writing CSV that a spreadsheet will not run. All are fictional."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabular import write_csv
from tabular.table import clean
from tests.tabular.helpers import cells


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "＝1"])
def test_a_written_formula_is_only_text(text):
    [_, [cell]] = csv.reader(io.StringIO(write_csv(["Name"], [[text]]).decode("utf-8-sig")))
    assert cell == f"'{text}"


@given(st.lists(st.text("'=-@\",;|\\ aé`", max_size=6).map(clean), min_size=1, max_size=4))
def test_what_is_written_reads_back(texts):
    rows = [("Name", "Note", "Seed"), *((text, text, "x") for text in texts)]
    assert cells(write_csv(rows[0], rows[1:])) == rows
