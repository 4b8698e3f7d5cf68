"""Checks, before an import writes, that the records it would make could be those of real people.

The usual cause of one that could not is several people's bouts under one name.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.trading.enums import Discipline
from registry.careers.dates import PartialDate
from registry.enums import BoutClass, BoutKind
from registry.imports.findings import Findings, quoted
from registry.imports.planning.on_record import Records
from registry.imports.planning.people import ImportedFighter
from registry.imports.reading.bouts import BoutRow
from registry.matching.same_bout import same_event

MOST_IN_A_YEAR = 75
MOST_IN_A_THAI_YEAR = 100
MOST_IN_A_YEAR_OF_TOURNAMENTS = 200
"""This limit is for amateurs, and for the sports in which everybody has several bouts in a day."""
_THAI = (Discipline.MUAY_THAI, Discipline.LETHWEI)
_IN_TOURNAMENTS = (
    Discipline.JUDO,
    Discipline.WRESTLING,
    Discipline.BJJ,
    Discipline.TAEKWONDO,
    Discipline.KYOKUSHIN,
)


class _CareerBout(NamedTuple):
    date: PartialDate
    event: str
    discipline: str
    bout_class: str
    line: int | None = None
    """The line is None for a bout that is on record."""


def check_believable(
    new: Mapping[ImportedFighter, list[BoutRow]], records: Records, findings: Findings
) -> None:
    """Report each night and year that the new bouts make hard to believe, and ask whether to go on."""
    nights: list[tuple[int, str]] = []
    years: list[tuple[int, str]] = []
    for fighter, bouts in new.items():
        career = [
            _CareerBout(facts.date, facts.event, known.facts.discipline, known.facts.bout_class)
            for known, facts in records.standing(fighter.profile_id).items()
            if facts.kind == BoutKind.CONTEST
        ]
        career += [
            _CareerBout(bout.date, bout.event, bout.discipline, bout.bout_class, bout.line)
            for bout in bouts
            if bout.kind == BoutKind.CONTEST
        ]
        name = fighter.name or _("The fighter")
        nights += _nights_at_two_events(name, career)
        years += _crowded_years(name, career)
    for key, found in (("two_events", nights), ("busy_year", years)):
        for line, reason in found:
            findings.warn(line, reason)
        if found:
            line, reason = min(found)
            text = _("Check that no two people share a name, and the dates. Is the file right?")
            findings.ask(key, f"{reason} {text}", {"yes": _("Yes, import it as it is")}, line)


def _nights_at_two_events(name: str, career: list[_CareerBout]) -> Iterator[tuple[int, str]]:
    nights: defaultdict[PartialDate, list[_CareerBout]] = defaultdict(list)
    for bout in career:
        if bout.date.day and bout.event:
            nights[bout.date].append(bout)
    for date, (first, *others) in nights.items():
        for other in others:
            if other.line and same_event(first.event, other.event) is False:
                reason = _("%(name)s would have fought at two events on %(date)s: %(one)s and %(other)s.")
                about = {"name": name, "date": date, "one": quoted(first.event), "other": quoted(other.event)}
                yield other.line, reason % about
                break


def _crowded_years(name: str, career: list[_CareerBout]) -> Iterator[tuple[int, str]]:
    if len(career) <= MOST_IN_A_YEAR:
        return
    years: defaultdict[int, list[_CareerBout]] = defaultdict(list)
    for bout in career:
        years[bout.date.year].append(bout)
    for year, bouts in years.items():
        line = next((bout.line for bout in bouts if bout.line), None)
        # Each bout takes up its share of the year, so a mixed career is judged between its limits.
        if line and round(sum(1 / _most_in_a_year(bout) for bout in bouts), 6) > 1:
            reason = _("%(name)s would have %(count)s bouts in %(year)d, more than one person can fight.")
            yield line, reason % {"name": name, "count": f"{len(bouts):,}", "year": year}


def _most_in_a_year(bout: _CareerBout) -> int:
    if bout.bout_class == BoutClass.AMATEUR or bout.discipline in _IN_TOURNAMENTS or not bout.discipline:
        return MOST_IN_A_YEAR_OF_TOURNAMENTS
    return MOST_IN_A_THAI_YEAR if bout.discipline in _THAI else MOST_IN_A_YEAR
