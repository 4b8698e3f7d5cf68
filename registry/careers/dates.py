"""Reads dates as fight records give them: often only a year or a month, sometimes in the Buddhist era."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from django.utils.translation import gettext as _

from common import dates
from games.text import fold
from games.translation import cached_by_language
from registry import vocabulary

FIRST_YEAR = 1800
LAST_YEAR = 2199
_DATES_KEPT = 4096
_SPREADSHEET_EPOCH = date(1899, 12, 30)

_MONTHS = {
    name: number
    for language in vocabulary.LANGUAGES.values()
    for number, names in enumerate(language.get("months", ()), 1)
    for name in fold(names).split()
}
_FILLERS = set(map(fold, vocabulary.word_list("date_fillers")))
# Each of Japan's eras maps to the year before its first.
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}
_ERA_YEAR = re.compile(rf"({'|'.join(_ERAS)}) ?(\d\d?|元)(?=年)")
_TIME_OF_DAY = re.compile(
    r"(t|,? (at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt)?([+-]\d\d:?(\d\d)?)?$"
)
_REMARK = re.compile(r" ?\([^()\d]*\)$|(?<=\d{4}) ?\?$")
_UNKNOWN_PART = re.compile(r"\?{1,2}|x{1,2}|_{1,2}|00")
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
    """A text is not a date, or could be several. The message names the text and says how to write it."""


class ShortYear(UnclearDate):
    """A date has a two-digit year, and nothing says which century is meant."""


@dataclass(frozen=True, slots=True)
class PartialDate:
    """A date whose day, or day and month, may be unknown."""

    year: int
    month: int | None = None
    day: int | None = None

    @cached_by_language(_DATES_KEPT)
    def __str__(self) -> str:
        if self.month is None:
            return str(dates.year(self.year))
        return dates.date_format(self.earliest, "j F Y" if self.day else "F Y")

    def isoformat(self) -> str:
        """Return the date as `2011-12-30`, `2011-12` or `2011`."""
        return "-".join(f"{part:02}" for part in (self.year, self.month, self.day) if part)

    @property
    def earliest(self) -> date:
        return date(self.year, self.month or 1, self.day or 1)

    @property
    def latest(self) -> date:
        month = self.month or 12
        return date(self.year, month, self.day or calendar.monthrange(self.year, month)[1])

    def overlaps(self, other: "PartialDate") -> bool:
        """Return whether the two dates could be the same day."""
        return self == other or (self.earliest <= other.latest and other.earliest <= self.latest)


def years_text(first: int, last: int) -> str:
    """Return a span of years, such as "2015–2019", or the one year if they are the same."""
    return "–".join(str(dates.year(year)) for year in sorted({first, last}))


def parse_date(text: str) -> PartialDate:
    """Return the one date that the text can mean, or raise `UnclearDate`.

    Use it for a date that stands alone, as in a form.
    """
    meanings = set(readings(text).values())
    if len(meanings) > 1:
        first, second = sorted(meanings, key=PartialDate.isoformat)
        raise UnclearDate(
            _("“%(text)s” could be %(first)s or %(second)s. Write the month as a word.")
            % {"text": text, "first": first, "second": second}
        )
    return meanings.pop()


def readings(
    text: str, short_years: ShortYears | None = None, this_year: int = LAST_YEAR
) -> dict[DayOrder | None, PartialDate]:
    """Return each date that the text can mean, keyed by its order of day and month. There is at least one.

    The key is None where the text does not depend on that order, as with `2011-12-30` or `3 May 2011`.
    """
    found: dict[DayOrder | None, PartialDate] = {}
    for order, parts in _arrangements(text).items():
        written_year, rest = parts[0], parts[1:]
        if len(written_year) == 2 and short_years is None:
            raise ShortYear(_("“%(text)s” has a two-digit year. Write all four digits.") % {"text": text})
        year = _full_year(written_year, short_years, this_year)
        with suppress(ValueError):
            month, day = (*rest, 1, 1)[:2]
            date(year, month, day)
            if FIRST_YEAR <= year <= LAST_YEAR:
                found[order] = PartialDate(year, *rest)
    if not found:
        raise UnclearDate(
            _("“%(text)s” is not a date. Write it like 2019-03-30, March 2019 or 2019.") % {"text": text}
        )
    return found


def _arrangements(text: str) -> dict[DayOrder | None, _Parts]:
    """Return the year as written, the month and the day, for each way of reading the text."""
    plain = _TIME_OF_DAY.sub("", _REMARK.sub("", fold(text[:80]))).replace("b.e", "be")
    plain = _ERA_YEAR.sub(lambda era: str(_ERAS[era[1]] + int(era[2].replace("元", "1"))), plain)
    # Thai abbreviations have full stops inside them.
    words = _WORD.findall(re.sub(r"(?<=[ก-๛])\.", "", re.sub(r"[พค]\.?ศ\.?(?= ?\d)", " ", plain)))
    words = _known_parts([word for word in words if word not in _FILLERS])
    numbers = [word for word in words if word.isdecimal()]
    months = [_month(word) for word in words if not word.isdecimal()]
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


def _known_parts(words: list[str]) -> list[str]:
    """Return the year and month of a date such as `??/03/2019`. A day says nothing without its month."""
    known = [word for word in words if not _UNKNOWN_PART.fullmatch(word)]
    years = [word for word in known if len(word) == 4 and word.isdecimal()]
    if known == words or len(years) != 1 or len(words) > 3:
        return words
    lacks_month = words[0] == years[0] and words[1] not in known
    has_only_a_day = any(word.isdecimal() and 12 < int(word) <= 31 for word in known)
    return years if lacks_month or has_only_a_day else known


def _numeric(numbers: list[str]) -> dict[DayOrder | None, _Parts]:
    match numbers:
        case [year] if len(year) in (2, 4):
            return {None: (year,)}
        case [serial] if len(serial) == 5:
            # This is a spreadsheet's count of days, which is left when a date cell loses its format.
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
        now = this_year + (dates.BUDDHIST_ERA if short_years is ShortYears.BUDDHIST else 0)
        year = now - (now - year) % 100
    return year - dates.BUDDHIST_ERA if year > LAST_YEAR else year
