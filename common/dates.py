"""Writes dates for the reader, with the year of their own calendar: 2026 is 2569 in Thai.

Every template has this module's filters, so its `date` stands in for Django's.
"""

import re
from datetime import date
from typing import Any

from django import template
from django.template import defaultfilters
from django.utils import formats
from django.utils.translation import get_language

BUDDHIST_ERA = 543
_YEARS_AHEAD = {"th": BUDDHIST_ERA}
# Programs read a date that begins Y-m, so that year is never changed.
_YEAR = re.compile(r"(?<!\\)Y(?!-m)")
# As an ISO date begins, if its year is the Buddhist era's for one from 1857 to 2156.
_BUDDHIST_YEAR = re.compile(r"^2[4-6]\d\d(?=-)")

register = template.Library()


@register.filter
def year(gregorian: int) -> int:
    """Return the number that the reader's calendar gives to a year."""
    return gregorian and gregorian + _YEARS_AHEAD.get(get_language() or "", 0)


def with_gregorian_year(typed: str) -> str:
    """Return an ISO date or time, with its year put right if it was typed in the Buddhist era."""
    return _BUDDHIST_YEAR.sub(lambda year: str(int(year[0]) - BUDDHIST_ERA), typed)


def date_format(value: date, format: str | None = None) -> str:
    """Write a date as Django's function of this name does, but with the reader's year."""
    return formats.date_format(value, _with_readers_year(value, format))


@register.filter("date", expects_localtime=True, is_safe=False)
def date_filter(value: Any, format: str | None = None) -> str:
    if isinstance(value, date):
        format = _with_readers_year(value, format)
    return defaultfilters.date(value, format)


def _with_readers_year(value: date, format: str | None) -> str | None:
    if year(value.year) == value.year:
        return format
    return _YEAR.sub(str(year(value.year)), formats.get_format(format or "DATE_FORMAT"))
