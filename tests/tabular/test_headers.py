"""Finding the row of headings. All are fictional."""

from tabular import Headings, Limits, find_header, read_tables


def test_the_header_is_found_below_titles_and_the_better_name_wins():
    headings = Headings({"name": ["full name", "name"], "seed": ["seed"]})
    [table] = read_tables(b"Name,\nName,FULL_NAME,Seed (2020),Seed[1]\nx,y,1,2\n", Limits()).tables
    header = find_header(table, headings)
    assert (header.index, header.columns) == (1, {"name": [1], "seed": [2, 3]})
    assert find_header(table, headings, at_least=3) is None
