"""What holds for every format: the same rows, clean cells and clear refusals. All are fictional."""

import csv
import io
import json
import pickle
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabular import Headings, Limits, UnreadableTable, read_tables, without_footnotes
from tests.tabular.helpers import TABLE, as_text, cells, saved, workbook


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


SAVINGS = {
    "commas": as_text(),
    "semicolons": as_text(delimiter=";"),
    "tabs": as_text(delimiter="\t"),
    "pasted": "\n".join(map("\t".join, TABLE)),
    "aligned with spaces": "\n".join("".join(cell.ljust(30) for cell in row) for row in TABLE),
    "sep line": "sep=:\n" + as_text(delimiter=":"),
    "CRLF": as_text(lineterminator="\r\n"),
    "CR": as_text(lineterminator="\r"),
    "backslashes": as_text(doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "padded": as_text([[f" {cell}\xa0".replace(" ", "\xa0 ") for cell in row] for row in TABLE]),
    "spaces around quotes": "\n".join(
        " , ".join(as_text([[cell]]).strip() for cell in row) for row in TABLE[:2]
    )
    + "\n"
    + as_text(TABLE[2:]),
    "blank rows and columns": as_text([row for cells in TABLE for row in ([*cells, "", ""], [], [""] * 5)]),
    "decomposed": as_text().replace("ë", "e\u0308"),
    "code fence": f"```csv\n{as_text()}```\n",
    "twice encoded": as_text().encode().decode("cp1252"),
    "mixed encodings": as_text().encode().replace("ø".encode(), b"\xf8"),
    "JSON": json.dumps({"count": 2, "rows": [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]}),
    "HTML": "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in TABLE) + "</table>",
    "XLSX": saved(workbook(TABLE)),
} | {
    encoding: as_text().encode(encoding)
    for encoding in ("utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman")
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_table_reads_the_same_however_it_was_saved(saving):
    assert cells(SAVINGS[saving]) == TABLE


def far_corner(cell):
    book = workbook(TABLE)
    book.active[cell] = "x"
    return saved(book)


BOOK = {"xl/workbook.xml": ""}


REFUSALS = {
    "nothing": (b"", "empty"),
    "blanks": (b" \n,,\n", "empty"),
    "junk": (bytes(range(256)) * 9, "not a table"),
    "a NUL": (as_text().replace("Brandt", "Brandt\0").encode(), "Line 3 holds a NUL"),
    "a PDF": (b"%PDF-1.7", "a PDF"),
    "cut-off CSV": (as_text().encode()[:-9], "line 3 is never closed"),
    "cut-off UTF-16": (as_text().encode("utf-16")[:-1], "cut off"),
    "cut-off XLSX": (SAVINGS["XLSX"][:-200], "damaged or cut off"),
    "cut-off HTML": (SAVINGS["HTML"][:-20].encode(), "cut off"),
    "cut-off JSON": (SAVINGS["JSON"][:-20].encode(), "broken on line 1"),
    "another zip": (zipped(notes="x"), "not an XLSX"),
    "a zip bomb": (zipped(**BOOK, big=bytes(2_000_000)), "Once unzipped.* 1 MB"),
    "a far column": (far_corner("XFD9"), "256 columns"),
    "too many bytes": (b"x" * 1_100_000, "limit of 1 MB"),
    "too many rows": (b"a,b\n" * 2_000, "limit of 1,000 rows"),
    "too many columns": (b"a," * 300, "256 columns"),
    "a long cell": (b"a,b\n1," + b"x" * 40_000, "cell on line 2"),
    "a huge cell": (b"a,b\n1," + b"x" * 400_000, "cell on line 2"),
    "a page without a table": (b"<html><p>Hello", "no table"),
    "endless JSON": (b"[" * 90_000, "too deeply"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_what_cannot_be_read_is_refused_with_the_cause(case):
    data, cause = REFUSALS[case]
    with pytest.raises(UnreadableTable, match=cause) as refusal:
        read_tables(data, Limits(megabytes=1, rows=1_000))
    assert pickle.loads(pickle.dumps(refusal.value)).body() == refusal.value.body()


@given(
    st.sampled_from(["commas", "utf-16", "HTML", "JSON", "XLSX"]),
    st.integers(0, 5_000),
    st.binary(max_size=9),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(saving, place, damage):
    data = SAVINGS[saving].encode() if isinstance(SAVINGS[saving], str) else SAVINGS[saving]
    place %= len(data)
    try:
        outcome = read_tables(data[:place] + damage + data[place + len(damage) :], Limits()).tables
    except UnreadableTable as refusal:
        outcome = refusal.detail
    assert outcome


def test_footnote_marks_can_be_dropped():
    assert without_footnotes("Won[14][a] in Linz [citation needed]†") == "Won in Linz"


TWO_LINES = [("Name", "Gym"), ("Ivo Brandt\n\n 9-1-0", "Linz")]


@pytest.mark.parametrize(
    "data",
    [
        as_text(TWO_LINES).encode(),
        as_text(TWO_LINES, delimiter="\t").encode(),
        saved(workbook(TWO_LINES)),
        json.dumps([dict(zip(*TWO_LINES, strict=True))]).encode(),
        *(
            f"<table><tr><th>Name<th>Gym<tr><td>{cell}<td>Linz</table>".encode()
            for cell in (
                "Ivo\n  Brandt<br>9-1-0",
                "<div>Ivo <b>Brandt</b></div>9-1-0",
                'Ivo Brandt<span style="display: block">9-1-0</span>',
            )
        ),
    ],
    ids=["CSV", "TSV", "XLSX", "JSON", "br", "div", "styled as a block"],
)
def test_a_cell_is_one_line_of_text_and_its_separate_lines_can_be_had(data):
    row = read_tables(data, Limits()).tables[0].rows[-1]
    assert row.cells == ("Ivo Brandt 9-1-0", "Linz")
    assert [row.lines(column) for column in range(3)] == [("Ivo Brandt", "9-1-0"), ("Linz",), ()]


def test_flags_and_arrows_in_copied_text_can_be_dropped():
    scotland = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    assert without_footnotes(f"\U0001f1f5\U0001f1ea Rui {scotland} Pardo") == "Rui Pardo"
    assert without_footnotes("△ 判定") == "△ 判定"
    assert Headings({"date": ["date"]}).look_up("Date ⬍") == ("date", 0)
