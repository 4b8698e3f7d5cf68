"""Reading dates as fight records write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from registry.careers.dates import (
    DayOrder,
    PartialDate,
    ShortYear,
    ShortYears,
    UnclearDate,
    parse_date,
    readings,
)

SPELLINGS = {
    "2011-12-30": [
        *("2011-12-30", "2011/12/30", "20111230", "2011-12-30T21:00:00+09:00", "2011-12-30 00:00:00"),
        *("December 30, 2011", "Dec. 30th 2011", "Friday, 30 December 2011", "30-DEC-2011", "30/12/2011"),
        *("12/30/2011 9:00 PM", "30.12.2011", "40907", "2011年12月30日", "30 de diciembre de 2011"),
        *("30 декабря 2011 г.", "30/12/2554", "30 ธ.ค. 2554", "๓๐ ธันวาคม พ.ศ. ๒๕๕๔", "２０１１-１２-３０"),
    ],
    "2012-02-29": ["29/02/2555"],
    "2013-02-02": ["02/02/2013"],
    "1994-09": ["Sept 1994", "1994-09", "9/1994", "1994-09-??", "1994-09-00"],
    "1958": ["1958", "c. 1958", "1958-??-??", "1958-00-00", "2501", "B.E. 2501"],
}


@pytest.mark.parametrize(("text", "iso"), [(text, iso) for iso, texts in SPELLINGS.items() for text in texts])
def test_a_date_reads_the_same_however_it_is_written(text, iso):
    assert parse_date(text).isoformat() == iso


@pytest.mark.parametrize(
    "text", ["", "soon", "31/02/2011", "2011-13-01", "0/5/2011", "1066", "9999", "30 December", "1950-1952"]
)
def test_what_is_not_a_date_is_refused_by_name(text):
    with pytest.raises(UnclearDate, match=f"“{text}”"):
        parse_date(text)


def test_day_and_month_are_never_guessed():
    assert readings("07/12/2013") == {
        DayOrder.DAY_FIRST: PartialDate(2013, 12, 7),
        DayOrder.MONTH_FIRST: PartialDate(2013, 7, 12),
    }
    with pytest.raises(UnclearDate, match="12 July 2013 or 7 December 2013"):
        parse_date("07/12/2013")


def test_a_century_is_never_guessed():
    with pytest.raises(ShortYear):
        parse_date("30-Dec-54")
    assert readings("30-Dec-54", ShortYears.COMMON, 2026) == {None: PartialDate(1954, 12, 30)}
    assert readings("30-Dec-26", ShortYears.COMMON, 2026) == {None: PartialDate(2026, 12, 30)}
    assert readings("30-Dec-54", ShortYears.BUDDHIST, 2026) == {None: PartialDate(2011, 12, 30)}


def test_a_partial_date_overlaps_the_days_within_it():
    assert PartialDate(2012).overlaps(PartialDate(2012, 12, 31))
    assert PartialDate(2012, 2, 29).overlaps(PartialDate(2012, 2))
    assert not PartialDate(2012, 2).overlaps(PartialDate(2012, 3, 1))


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789²๕/-. :May", max_size=14))
def test_any_text_is_a_date_that_reads_back_or_a_refusal(text):
    try:
        found = parse_date(text)
    except UnclearDate:
        return
    assert parse_date(found.isoformat()) == parse_date(str(found)) == found
