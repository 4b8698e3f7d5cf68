"""Dates as fight records give them: often only a year or a month, and sometimes in the Buddhist era."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from games.text import fold

FIRST_YEAR = 1800
LAST_YEAR = 2199
BUDDHIST_OFFSET = 543
_SPREADSHEET_EPOCH = date(1899, 12, 30)

# English, French, German, Spanish, Portuguese, Italian, Dutch, Russian and Thai.
_MONTH_NAMES = (
    "january janvier januar enero janeiro gennaio januari январь января มกราคม มค",
    "february février februar febrero fevereiro febbraio februari февраль февраля กุมภาพันธ์ กพ",
    "march mars märz marzo março maart mrt mrz март марта มีนาคม มีค",
    "april avril abril aprile апрель апреля เมษายน เมย",
    "may mai mayo maio maggio mei май мая พฤษภาคม พค",
    "june juin juni junio junho giugno июнь июня มิถุนายน มิย",
    "july juillet juli julio julho luglio июль июля กรกฎาคม กค",
    "august août agosto augustus август августа สิงหาคม สค",
    "september septembre septiembre setembro settembre сентябрь сентября กันยายน กย",
    "october octobre oktober octubre outubro ottobre октябрь октября ตุลาคม ตค",
    "november novembre noviembre novembro ноябрь ноября พฤศจิกายน พย",
    "december décembre dezember diciembre dezembro dicembre декабрь декабря ธันวาคม ธค",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in fold(names).split()}
_FILLER = re.compile(
    r"(mon|tues?|wed(nes)?|thur?s?|fri|sat(ur)?|sun)(day)?|st|nd|rd|th|er|of|de|the|c|ca|circa|be|ad|ce"
    r"|г|года|[年月日년월일]"
)
_TIME_OF_DAY = re.compile(
    r"(t|,? (at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt)?([+-]\d\d:?(\d\d)?)?$"
)
_UNKNOWN_TAIL = re.compile(r"(?<=\d)([-/.](\?\?|xx))+$|(?<=^\d{4})(-00)+$|(?<=^\d{4}-\d\d)-00$")
_WORD = re.compile(r"\d+|[^\d\s,./'-]+")
_Parts = tuple[str] | tuple[str, int] | tuple[str, int, int]


class DayOrder(StrEnum):
    DAY_FIRST = "day_first"
    MONTH_FIRST = "month_first"


class ShortYears(StrEnum):
    """How to read a two-digit year: as the latest such year that has begun, in either era."""

    COMMON = "common"
    BUDDHIST = "buddhist"


class UnclearDate(ValueError):
    """The message names the text and says how to write it."""


class ShortYear(UnclearDate):
    pass


@dataclass(frozen=True, slots=True)
class PartialDate:
    year: int
    month: int | None = None
    day: int | None = None

    def __str__(self) -> str:
        if self.month is None:
            return str(self.year)
        month = f"{calendar.month_name[self.month]} {self.year}"
        return f"{self.day} {month}" if self.day else month

    def isoformat(self) -> str:
        """`2011-12-30`, `2011-12` or `2011`."""
        return "-".join(f"{part:02}" for part in (self.year, self.month, self.day) if part)

    @property
    def earliest(self) -> date:
        return date(self.year, self.month or 1, self.day or 1)

    @property
    def latest(self) -> date:
        month = self.month or 12
        return date(self.year, month, self.day or calendar.monthrange(self.year, month)[1])

    def overlaps(self, other: "PartialDate") -> bool:
        """Whether the two could be the same day."""
        return self == other or (self.earliest <= other.latest and other.earliest <= self.latest)


def parse_date(text: str) -> PartialDate:
    """The one date that the text can mean, for a date that stands alone, as in a form."""
    meanings = set(readings(text).values())
    if len(meanings) > 1:
        first, second = sorted(meanings, key=PartialDate.isoformat)
        raise UnclearDate(f"“{text}” could be {first} or {second}. Write the month as a word.")
    return meanings.pop()


def readings(
    text: str, short_years: ShortYears | None = None, this_year: int = LAST_YEAR
) -> dict[DayOrder | None, PartialDate]:
    """What the text can mean, by the order of day and month that it takes. Never empty.

    The key is None where the text does not depend on that order, as with `2011-12-30` or `3 May 2011`.
    """
    found: dict[DayOrder | None, PartialDate] = {}
    for order, parts in _arrangements(text).items():
        written_year, rest = parts[0], parts[1:]
        if len(written_year) == 2 and short_years is None:
            raise ShortYear(f"“{text}” has a two-digit year. Write all four digits.")
        year = _full_year(written_year, short_years, this_year)
        with suppress(ValueError):
            month, day = (*rest, 1, 1)[:2]
            date(year, month, day)
            if FIRST_YEAR <= year <= LAST_YEAR:
                found[order] = PartialDate(year, *rest)
    if not found:
        raise UnclearDate(f"“{text}” is not a date. Write it like 2019-03-30, March 2019 or 2019.")
    return found


def _arrangements(text: str) -> dict[DayOrder | None, _Parts]:
    """The year as written, then the month and the day, for each way of taking the text."""
    plain = _UNKNOWN_TAIL.sub("", _TIME_OF_DAY.sub("", fold(text[:80]))).replace("b.e", "be")
    # Thai abbreviations have full stops inside them.
    words = _WORD.findall(re.sub(r"(?<=[ก-๛])\.", "", re.sub(r"[พค]\.?ศ\.?(?= ?\d)", " ", plain)))
    numbers = [word for word in words if word.isdecimal()]
    months = [_month(word) for word in words if not word.isdecimal() and not _FILLER.fullmatch(word)]
    if not months:
        return _numeric(numbers)
    match months, numbers:
        case [int(month)], [year] if len(year) in (2, 4):
            return {None: (year, month)}
        case ([int(month)], [day, year]) if len(day) <= 2 and len(year) in (2, 4):
            return {None: (year, month, int(day))}
        case [int(month)], [year, day] if len(year) == 4 and len(day) <= 2:
            return {None: (year, month, int(day))}
    return {}


def _numeric(numbers: list[str]) -> dict[DayOrder | None, _Parts]:
    match numbers:
        case [year] if len(year) in (2, 4):
            return {None: (year,)}
        case [serial] if len(serial) == 5:
            # A spreadsheet's count of days, which is left when a date cell loses its format.
            moment = _SPREADSHEET_EPOCH + timedelta(int(serial))
            return {None: (str(moment.year), moment.month, moment.day)}
        case [packed] if len(packed) == 8:
            return {None: (packed[:4], int(packed[4:6]), int(packed[6:]))}
        case [first, second] if sorted(map(len, numbers)) in ([1, 4], [2, 4]):
            month, year = sorted((first, second), key=len)
            return {None: (year, int(month))}
        case [year, month, day] if len(year) == 4 and len(month + day) <= 4:
            return {None: (year, int(month), int(day))}
        case [first, second, year] if len(year) in (2, 4) and len(first + second) <= 4:
            return {
                DayOrder.DAY_FIRST: (year, int(second), int(first)),
                DayOrder.MONTH_FIRST: (year, int(first), int(second)),
            }
    return {}


def _month(word: str) -> int | None:
    if word in _MONTHS:
        return _MONTHS[word]
    months = {number for name, number in _MONTHS.items() if len(word) >= 3 and name.startswith(word)}
    return months.pop() if len(months) == 1 else None


def _full_year(written: str, short_years: ShortYears | None, this_year: int) -> int:
    year = int(written)
    if len(written) == 2:
        now = this_year + (BUDDHIST_OFFSET if short_years is ShortYears.BUDDHIST else 0)
        year = now - (now - year) % 100
    return year - BUDDHIST_OFFSET if year > LAST_YEAR else year
