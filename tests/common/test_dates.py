from datetime import UTC, date, datetime

import pytest
from django import forms
from django.template import Context, Template
from django.utils import translation

from common.dates import date_format
from common.web.forms import DayInput


def drawn(source, **context):
    return Template(source).render(Context(context))


@pytest.mark.parametrize(
    ("language", "format", "written"),
    [
        ("en-gb", "j F Y", "29 February 2024"),
        ("th", "j F Y", "29 กุมภาพันธ์ 2567"),
        ("th", "j M Y", "29 ก.พ. 2567"),
        ("th", "DATE_FORMAT", "29 กุมภาพันธ์ 2567"),
        ("th", "Y-m-d", "2024-02-29"),
    ],
)
def test_a_thai_reader_gets_buddhist_years_except_in_a_date_for_programs(language, format, written):
    leap_day = date(2024, 2, 29)

    with translation.override(language):
        assert date_format(leap_day, format) == written
        assert drawn("{{ day|date:format }}", day=leap_day, format=format) == written


def test_the_year_is_that_of_the_sites_time_zone(settings):
    settings.TIME_ZONE = "Asia/Bangkok"

    with translation.override("th"):
        assert drawn('{{ at|date:"j M Y" }}', at=datetime(2026, 12, 31, 18, tzinfo=UTC)) == "1 ม.ค. 2570"


def test_a_bare_year_follows_the_calendar_and_a_missing_date_is_blank():
    with translation.override("th"):
        assert drawn("{{ 2019|year }}|{{ none|date }}|{{ missing|year }}", none=None) == "2562||"


@pytest.mark.parametrize("typed", ["1997-04-13", "2540-04-13"])
def test_a_date_is_the_same_day_in_whichever_era_its_year_is_typed(typed):
    class Birthday(forms.Form):
        day = forms.DateField(widget=DayInput)

    with translation.override("th"):
        form = Birthday({"day": typed})
        assert form.is_valid()
        assert form.cleaned_data["day"] == date(1997, 4, 13)
