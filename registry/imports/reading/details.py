"""Reads the optional parts of a row: its round, time, discipline, class and free text.

A round or a time that cannot be read is reported and left out.
"""

import re
from collections.abc import Collection

from django.utils.translation import gettext, gettext_lazy

from games.trading.enums import Discipline
from registry.enums import BoutClass
from registry.imports.findings import Findings, quoted
from registry.imports.reading import words
from registry.imports.reading.columns import Cells, Column
from registry.imports.reading.phrases import normalised
from registry.imports.reading.rounds_and_times import could_be_whole_minutes, marked_round, round_of, time_of

LONGEST = {"method": 200, "event": 200, "location": 200, "notes": 2000}
_CUT_SHORT = {
    "method": gettext_lazy("Only the first %(most)s characters of the method are kept."),
    "event": gettext_lazy("Only the first %(most)s characters of the event are kept."),
    "location": gettext_lazy("Only the first %(most)s characters of the location are kept."),
    "notes": gettext_lazy("Only the first %(most)s characters of the notes are kept."),
}
_CLOCK = re.compile(r"\d\d?:\d\d:\d\d")


class DetailReader:
    def __init__(self, times: Collection[str], findings: Findings, *, time_has_round: bool) -> None:
        self._findings, self._time_has_round = findings, time_has_round
        clocks = [tuple(map(int, time.split(":"))) for time in times if _CLOCK.fullmatch(time)]
        self._times_have_seconds = any(seconds for _, _, seconds in clocks)
        # No round lasts hours, or 33 minutes to the second: a spreadsheet has taken minutes for hours.
        self._times_slipped = not self._times_have_seconds and any(
            hours or (minutes > 5 and minutes % 5) for hours, minutes, _ in clocks
        )

    def fit(self, line: int, what: str, text: str) -> str:
        """Return the text cut to the length that is stored, with a warning if it was longer."""
        if len(text) > LONGEST[what]:
            self._findings.warn(line, _CUT_SHORT[what] % {"most": f"{LONGEST[what]:,}"})
        return text[: LONGEST[what]]

    def round(self, line: int, cells: Cells, method: str) -> int | None:
        """Return the round, from its own cell or else from beside the time or the method."""
        text, beside_time = cells.get(Column.ROUND, ""), cells.get(Column.TIME, "")
        if not text:
            number = self._round_beside_time(beside_time)
            return number if Column.ROUND in cells else number or marked_round(method)
        number = round_of(text) or marked_round(text)
        if number is None and not words.is_blank(text):
            self._findings.warn(
                line, gettext("%(text)s is not a round, and is left out.") % {"text": quoted(text)}
            )
        return number

    def _round_beside_time(self, text: str) -> int | None:
        is_shared = self._time_has_round or ":" in text or "(" in text
        return (round_of(text) if is_shared else None) or marked_round(text)

    def time(self, line: int, cells: Cells, method: str) -> str:
        """Return the time as M:SS, from its own cell or else from beside the round."""
        text, beside_round = cells.get(Column.TIME, ""), cells.get(Column.ROUND, "")
        if Column.TIME not in cells and not beside_round and marked_round(method):
            return time_of(method) or ""
        if words.is_blank(text):
            return (":" in beside_round and time_of(beside_round)) or ""
        if could_be_whole_minutes(text) and not self._times_slipped:
            if self._times_have_seconds:
                return f"{int(text[-5:-3])}:00"
            self._findings.warn(
                line,
                gettext("%(text)s could be minutes or seconds, and is left out.") % {"text": quoted(text)},
            )
            return ""
        time = time_of(text)
        if time is None and "(" not in text and not self._round_beside_time(text):
            self._findings.warn(
                line, gettext("%(text)s is not a time, and is left out.") % {"text": quoted(text)}
            )
        return time or ""

    def discipline(self, line: int, text: str) -> str:
        """Return the discipline that a cell names, and ask about a word that is not known."""
        if words.is_blank(text):
            return ""
        return words.discipline_of(text) or self._findings.ask_about_word(
            f"discipline:{normalised(text)[:40]}",
            gettext("%(text)s is not one of the disciplines. Which does it count as?")
            % {"text": quoted(text)},
            dict(Discipline.choices()),
            line,
        )

    def bout_class(self, line: int, text: str) -> str:
        """Return whether a cell says pro or amateur, and ask about a word that is not known."""
        if words.is_blank(text):
            return ""
        return words.class_of(text) or self._findings.ask_about_word(
            f"class:{normalised(text)[:40]}",
            gettext("Is a bout marked %(text)s professional or amateur?") % {"text": quoted(text)},
            dict(BoutClass.choices),
            line,
        )
