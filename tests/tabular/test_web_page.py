"""Reading the tables of a web page. All are fictional."""

import pytest

from tabular import Limits, read_tables
from tests.tabular.helpers import cells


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
