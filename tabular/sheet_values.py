"""Turns a sheet's values into text, and notices numbers that only a cell's format makes into dates."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from django.utils.translation import gettext

Value = str | float | date | time | timedelta

# A workbook stores a date as a count of days, so 2019 typed into a date cell is a day in July 1905.
_YEARS = frozenset((*range(1850, 2101), *range(2450, 2651)))
_MOST_SMALL_NUMBER = 366
_LAST_EARLY_DAY = 7_000
_EXACT_INTEGERS = 1e15


def as_text(value: Value) -> str:
    """Return the value as it would be typed, with dates year first."""
    match value:
        case datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case time():
            return as_text(datetime.combine(date.min, value) - datetime.combine(date.min, time()))
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case float() if value.is_integer() and abs(value) < _EXACT_INTEGERS:
            return str(int(value))
    return str(value)


def month_text(count: float, day_zero: date) -> str:
    """Return a count of days as a month, such as `2020-03`, if it is that month's first day.

    A spreadsheet stores a typed `March 2020` as 1 March, and only the cell's format leaves the day out.
    """
    if not _LAST_EARLY_DAY < count <= (date.max - day_zero).days:
        return ""
    day = day_zero + timedelta(int(count))
    return f"{day:%Y-%m}" if day.day == 1 else ""


def undo_false_dates(grid: Mapping[int, list[Value]], day_zero: date) -> dict[int, list[tuple[int, str]]]:
    """Put back the years and times that were read as dates. Return, by line, remarks on cells in doubt."""
    remarks: dict[int, list[tuple[int, str]]] = {}
    for column in range(max(map(len, grid.values()), default=0)):
        dates = {line: value for line, row in grid.items() if isinstance(value := row[column], date)}
        counts = {line: _day_count(value, day_zero) for line, value in dates.items()}
        real = [count for count in counts.values() if count > _MOST_SMALL_NUMBER and count not in _YEARS]
        if real and min(real) <= _LAST_EARLY_DAY:
            continue  # The column really does go back so far.
        for line, count in counts.items():
            if count > _LAST_EARLY_DAY:
                continue
            value = dates[line]
            if isinstance(value, datetime) and count <= _MOST_SMALL_NUMBER:
                grid[line][column] = timedelta(count, value.hour * 3600 + value.minute * 60 + value.second)
            elif real and count in _YEARS:
                grid[line][column] = count
            else:
                remark = gettext(
                    "The cell holds the number %(number)d, which its format makes the date %(date)s. "
                    "Format the cell as text, and type what is meant."
                )
                remarks.setdefault(line, []).append((column, remark % {"number": count, "date": value}))
    return remarks


def _day_count(day: date, day_zero: date) -> int:
    # Spreadsheets count a 29 February 1900 that never was.
    return day.toordinal() - day_zero.toordinal() - (day.toordinal() < date(1900, 3, 1).toordinal())
