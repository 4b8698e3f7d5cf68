import csv
import io
import json
import pickle
import zipfile
from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tabular import Headings, Limits, UnreadableTable, find_header, read_tables, without_footnotes, write_csv
from tabular.table import clean

TABLE = [
    ("Name", "Joined", "Gym"),
    ("Noël Ferrão", "May 3, 2019", "Køge, Sjælland, Denmark"),
    ('Ivo "Anvil" Brandt', "June 4, 2020", "Linz; Graz, Styria, Austria"),
]


def as_text(rows=TABLE, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def cells(data, **options):
    [table] = read_tables(data.encode() if isinstance(data, str) else data, Limits(), **options).tables
    return [row.cells for row in table.rows]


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


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Иван Морозов", "Пётр Соколов", "Алексей Кузнецов"]),
        ("cp874", ["สมชาย ศิษย์ครูดำ", "เพชรน้อย ลูกเจ้าพ่อ", "ยอดขุนพล เกียรติชัย"]),
    ],
)
def test_another_script_in_a_windows_encoding_is_read_and_marked_as_a_guess(encoding, names):
    data = as_text([("Name", "Seed"), *((name, "1") for name in names)]).encode(encoding)
    assert [name for name, _ in cells(data)[1:]] == names
    assert read_tables(data, Limits()).encoding_is_a_guess


def test_an_encoding_can_be_named():
    assert cells("Perčić".encode("cp1250"), encoding="windows-1250") == [("Perčić",)]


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


def test_a_page_reads_as_it_is_seen():
    page = """<h2>Seeds</h2><table><tr><th>Gym<th colspan=2>Name<th>Joined
        <tr><td rowspan=2>Linz<td><img alt=Austria><td>Ivo<br>Brandt<sup class=reference>[<b>1</b>]</sup>
            <td><span style="display: none">02019</span><span class=sortkey>!</span>2019<script>x</script>
        <tr><td><td>Ada &amp; co<!-- x --><td hidden-note=1>2020
        <tr><td colspan=9>A note</table>"""
    assert cells(page) == [
        ("Gym", "", "Name", "Joined"),
        ("Linz", "", "Ivo Brandt", "2019"),
        ("Linz", "", "Ada & co", "2020"),
        ("A note",),
    ]
    assert read_tables(page.encode(), Limits()).tables[0].name == "Seeds"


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
    "one text shown many times": (
        zipped(**BOOK, **{"xl/sharedStrings.xml": "<si>" + "x" * 30_000, "s.xml": '<c t="s"><v>0</v>' * 99}),
        "Once unzipped",
    ),
    "a far column": (far_corner("XFD9"), "256 columns"),
    "a far row": (far_corner("Z1048576"), "row 1,048,576"),
    "too many bytes": (b"x" * 1_100_000, "limit of 1 MB"),
    "too many rows": (b"a,b\n" * 2_000, "limit of 1,000 rows"),
    "too many columns": (b"a," * 300, "256 columns"),
    "a long cell": (b"a,b\n1," + b"x" * 40_000, "cell on line 2"),
    "a huge cell": (b"a,b\n1," + b"x" * 400_000, "cell on line 2"),
    "a page without a table": (b"<html><p>Hello", "no table"),
    "endless nesting": (b"<div>" * 9_000, "too deeply"),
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


def test_the_header_is_found_below_titles_and_the_better_name_wins():
    headings = Headings({"name": ["full name", "name"], "seed": ["seed"]})
    [table] = read_tables(b"Name,\nName,FULL_NAME,Seed (2020),Seed[1]\nx,y,1,2\n", Limits()).tables
    header = find_header(table, headings)
    assert (header.index, header.columns) == (1, {"name": [1], "seed": [2, 3]})
    assert find_header(table, headings, at_least=3) is None


def test_footnote_marks_can_be_dropped():
    assert without_footnotes("Won[14][a] in Linz [citation needed]†") == "Won in Linz"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "＝1"])
def test_a_written_formula_is_only_text(text):
    [_, [cell]] = csv.reader(io.StringIO(write_csv(["Name"], [[text]]).decode("utf-8-sig")))
    assert cell == f"'{text}"


@given(st.lists(st.text("'=-@\",;|\\ aé`", max_size=6).map(clean), min_size=1, max_size=4))
def test_what_is_written_reads_back(texts):
    rows = [("Name", "Note", "Seed"), *((text, text, "x") for text in texts)]
    assert cells(write_csv(rows[0], rows[1:])) == rows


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
