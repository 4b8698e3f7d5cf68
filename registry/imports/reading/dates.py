"""Reads the dates of one file together, since some rows show how others are to be read."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.text import listed
from registry.careers.dates import DayOrder, PartialDate, ShortYear, ShortYears, UnclearDate, readings
from registry.imports.findings import Findings, quoted

DAY_ORDER = "day_order"
_ORDERS = {
    DayOrder.DAY_FIRST.value: gettext_lazy("Day first"),
    DayOrder.MONTH_FIRST.value: gettext_lazy("Month first"),
}
_SHORT_YEARS = {
    ShortYears.COMMON.value: gettext_lazy("Within the last hundred years"),
    ShortYears.BUDDHIST.value: gettext_lazy("In the Buddhist era"),
}


class DateReader:
    """Reads a file's dates, and asks about two-digit years and whether the day or the month comes first."""

    def __init__(
        self,
        texts: Iterable[tuple[int, str]],
        this_year: int,
        findings: Findings,
        *,
        needs_days: bool = False,
    ) -> None:
        """With `needs_days`, an unknown order of day and month is an error, and not only a warning."""
        self._needs_days = needs_days
        self._findings = findings
        self._this_year = this_year
        self._readings: dict[str, dict[DayOrder | None, PartialDate]] = {}
        for line, text in texts:
            if text not in self._readings:
                self._readings[text] = {}
                with suppress(UnclearDate):
                    self._readings[text] = self._read(line, text)
        shown = {order for found in self._readings.values() if len(found) == 1 for order in found} - {None}
        self._order_shown = shown.pop() if len(shown) == 1 else None

    def _read(self, line: int, text: str) -> dict[DayOrder | None, PartialDate]:
        try:
            return readings(text)
        except ShortYear:
            # Raises for a bare count, or anything else that is no date in any century.
            provisional = readings(text, ShortYears.COMMON, self._this_year)
            if text.isdecimal():
                raise
            question = _("%(text)s has a two-digit year. When are such years?") % {"text": quoted(text)}
            era = self._findings.ask("two_digit_years", question, _SHORT_YEARS, line)
            return readings(text, ShortYears(era), self._this_year) if era else provisional

    def is_date(self, text: str) -> bool:
        return bool(self._readings[text])

    def could_be(self, text: str, day: PartialDate) -> bool:
        """Return whether any reading of the text takes in this day."""
        return any(map(day.overlaps, self._readings[text].values()))

    def is_ambiguous(self, text: str) -> bool:
        return len(set(self._readings[text].values())) > 1

    def on(self, line: int, text: str) -> PartialDate:
        """Return the date that a line gives, or only its year if the order of day and month is unknown."""
        found = self._readings[text]
        first, *others = set(found.values())
        if not others:
            return first
        question = _("In dates such as %(text)s, which comes first?") % {"text": quoted(text)}
        required = self._needs_days and not self._order_shown
        answer = self._findings.ask(DAY_ORDER, question, _ORDERS, line, required=required)
        if order := DayOrder(answer) if answer else self._order_shown:
            return found[order]
        if not required:
            either = listed(map(str, found.values()), "or")
            self._findings.warn(
                line,
                _("%(text)s could be %(either)s, so only the year is kept.")
                % {"text": quoted(text), "either": either},
            )
        return PartialDate(first.year)
