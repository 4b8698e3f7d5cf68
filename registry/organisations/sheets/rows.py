"""Turns the cells of a roster's spreadsheet into people, and asks what the sheet leaves open."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache

from django.conf import settings
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import override
from django_countries import countries

from common.errors import Refused
from games.text import fold
from games.trading.enums import CrewRole, Discipline
from registry.careers.dates import PartialDate, UnclearDate, readings, years_text
from registry.enums import BoutClass
from registry.imports.findings import Findings, UnreadableRow, quoted
from registry.imports.reading import words
from registry.imports.reading.dates import DateReader
from registry.models import AttestedBlock, Profile
from registry.models.weight_classes import stored_weight_class
from registry.organisations.rosters import Newcomer
from registry.organisations.sheets.columns import Column, known_headings
from registry.review.flags import YOUNGEST
from registry.services.validation import validate

Cells = Mapping[Column, str]

_FIGHTER = "fighter"
_ROLES = {
    **dict.fromkeys(("fighter", "athlete", "boxer", "competitor", "student", "member"), _FIGHTER),
    **dict.fromkeys(("head trainer", "head coach", "chief second"), CrewRole.HEAD_TRAINER.value),
    **dict.fromkeys(("trainer", "coach", "assistant coach", "kru", "sensei"), CrewRole.TRAINER.value),
    **dict.fromkeys(("cutman", "cut man", "cutwoman", "cut woman"), CrewRole.CUTMAN.value),
    **dict.fromkeys(("ring crew", "crew", "second", "corner", "cornerman"), CrewRole.RING_CREW.value),
    **dict.fromkeys(("นักสู้", "นักมวย", "นักกีฬา"), _FIGHTER),
    **dict.fromkeys(("หัวหน้าเทรนเนอร์", "หัวหน้าโค้ช"), CrewRole.HEAD_TRAINER.value),
    **dict.fromkeys(("เทรนเนอร์", "โค้ช", "ครูมวย"), CrewRole.TRAINER.value),
    "คัตแมน": CrewRole.CUTMAN.value,
    **dict.fromkeys(("ทีมงานข้างเวที", "พี่เลี้ยง"), CrewRole.RING_CREW.value),
}
_COUNTRIES = {"uk": "GB", "england": "GB", "scotland": "GB", "wales": "GB", "northern ireland": "GB"}
_COUNTRIES |= {"great britain": "GB", "united states": "US", "holland": "NL"}
# A leading zero, as in 05-03-01, is the mark of a record that a spreadsheet took for a date.
_COUNT = r"((?![0๐]\d)\d{1,3})"
_RECORD = re.compile(rf"{_COUNT} ?[-/ ] ?{_COUNT}(?: ?[-/ ] ?{_COUNT})?(?:,? ?\(?{_COUNT} ?t?ko'?s?\)?)?")
_NO_BOUTS_YET = {fold(text) for text in ("0", "debut", "no fights", "no bouts", "ยังไม่เคยชก", "ไม่เคยชก")}
_THAI_TITLE = re.compile(rf"^(?:นาย|นางสาว|น\.ส\.|{words.CHILDS_TITLE.pattern}) ?(?=.)")
_COUNTS = (Column.WINS, Column.LOSSES, Column.DRAWS, Column.STOPPAGES)
_YEARS_OFFERED = 50
_LEAVE_OUT = "none"


class RowReader:
    """Reads the rows of one sheet together, since some birth dates show how the others are written."""

    def __init__(self, rows: Mapping[int, Cells], findings: Findings) -> None:
        self._findings = findings
        self._this_year = timezone.localdate().year
        born = [
            (line, cells[Column.BIRTH_DATE]) for line, cells in rows.items() if Column.BIRTH_DATE in cells
        ]
        self._dates = DateReader(born, self._this_year, findings, needs_days=True)

    def person(self, line: int, cells: Cells) -> Newcomer:
        """Return the person on one line, or raise `UnreadableRow`. `cells` has no blank ones."""
        name = _THAI_TITLE.sub("", _name(cells))
        born = self._birth_date(line, cells.get(Column.BIRTH_DATE, ""))
        details = {
            "name": name,
            "nickname": cells.get(Column.NICKNAME, "").strip('"“”'),
            "native_name": cells.get(Column.NATIVE_NAME, ""),
            "weight_class": stored_weight_class(cells.get(Column.WEIGHT_CLASS, "")),
            "country": self._country(line, cells.get(Column.COUNTRY, "")),
            "birth_date": born,
        }
        _check(Profile(**details))
        return Newcomer(details, self._block(line, cells, born), self._role(line, cells.get(Column.ROLE, "")))

    def _birth_date(self, line: int, text: str) -> date | None:
        if not text:
            return None
        born = self._dates.on(line, text) if self._dates.is_date(text) else None
        if born and born.day:
            return born.earliest
        if born and self._dates.is_ambiguous(text):
            return None  # The question about it stops the import.
        message = _("%(text)s is not a whole date of birth. Write it like 2001-03-30, or leave it empty.")
        raise UnreadableRow(message % {"text": quoted(text)})

    def _country(self, line: int, text: str) -> str:
        if not text:
            return ""
        if code := _country_codes().get(fold(text).replace(".", "")):
            return code
        question = _("Which country is %(text)s?") % {"text": quoted(text)}
        choices = {_LEAVE_OUT: _("Leave it out"), **dict(countries)}
        answer = self._findings.ask_about_word(f"country:{fold(text)}", question, choices, line)
        return "" if answer == _LEAVE_OUT else answer

    def _role(self, line: int, text: str) -> str:
        role = _ROLES.get(fold(text).replace("_", " ").replace("-", " ")) if text else _FIGHTER
        if role is None:
            question = _("Which role is %(text)s?") % {"text": quoted(text)}
            choices = {_FIGHTER: _("A fighter, with no crew role"), **dict(CrewRole.choices())}
            role = self._findings.ask_about_word(f"role:{fold(text)}", question, choices, line)
        return "" if role == _FIGHTER else role

    def _block(self, line: int, cells: Cells, born: date | None) -> AttestedBlock | None:
        counts = _counts(cells)
        if not any(counts.values()):
            return None
        block = AttestedBlock(
            **counts,
            discipline=self._discipline(line, cells.get(Column.DISCIPLINE, "")),
            bout_class=self._class(line, cells.get(Column.CLASS, "")),
            first_year=_year(cells, Column.FIRST_YEAR) or self._first_year(line, born),
            last_year=_year(cells, Column.LAST_YEAR) or self._this_year,
            attested_by="-",
        )
        if not (block.discipline and block.bout_class and block.first_year):
            return None  # The question about it stops the import.
        _check(block)
        return block

    def _discipline(self, line: int, text: str) -> str:
        if known := words.discipline_of(text):
            return known
        question = _("Where a row does not say, what is its discipline?")
        if text:
            question = _("Which discipline is %(text)s?") % {"text": quoted(text)}
        key = f"discipline:{fold(text)}".rstrip(":")
        return self._findings.ask_about_word(key, question, dict(Discipline.choices()), line)

    def _class(self, line: int, text: str) -> str:
        if known := words.class_of(text):
            return known
        question = _("Where a row does not say, is its record professional or amateur?")
        if text:
            question = _("Is %(text)s professional or amateur?") % {"text": quoted(text)}
        key = f"class:{fold(text)}".rstrip(":")
        return self._findings.ask_about_word(key, question, dict(BoutClass.choices), line)

    def _first_year(self, line: int, born: date | None) -> int:
        """Return the year that the coach gives for the whole sheet, or later for somebody too young then."""
        years = {
            str(year): years_text(year, year)
            for year in range(self._this_year, self._this_year - _YEARS_OFFERED, -1)
        }
        question = _(
            "Some records do not give their first year. In which year was the earliest of their bouts?"
        )
        answer = int(self._findings.ask("first_year", question, years, line) or 0)
        return max(answer, min(born.year + YOUNGEST, self._this_year)) if answer and born else answer


def _name(cells: Cells) -> str:
    first, last, whole = (cells.get(key, "") for key in (Column.FIRST_NAME, Column.LAST_NAME, Column.NAME))
    # Beside a surname, “Name” may hold either the first name or the whole.
    if (
        whole
        and not (first and last)
        and all(f" {fold(part)} " in f" {fold(whole)} " for part in (first, last) if part)
    ):
        return whole
    if name := " ".join(filter(None, (first, last) if first and last else (first, whole, last))):
        return name
    raise UnreadableRow(_("This row has no name."))


def _counts(cells: Cells) -> dict[str, int]:
    """Return the wins, losses, draws and stoppages that a row gives, as a record or in their own columns."""
    counts = _record(cells[Column.RECORD]) if Column.RECORD in cells else {}
    for column in filter(cells.__contains__, _COUNTS):
        facts = {"column": column.label, "text": quoted(cells[column])}
        number = re.fullmatch(r"(\d{1,4})(?:[.,]0+)?", fold(cells[column]))
        if number is None:
            raise UnreadableRow(_("%(column)s: %(text)s is not a whole number.") % facts)
        if counts.setdefault(column.value, int(number[1])) != int(number[1]):
            raise UnreadableRow(_("%(column)s: %(text)s is not what the record says.") % facts)
    return counts


def _record(text: str) -> dict[str, int]:
    """Return the counts in a cell such as `12-3-1 (5 KOs)`, `12W 3L` or `won 12, lost 3`."""
    said = fold(text)
    if said in _NO_BOUTS_YET:
        return {}
    if record := _RECORD.fullmatch(said):
        return {key.value: int(count) for key, count in zip(_COUNTS, record.groups(), strict=True) if count}
    numbers = re.findall(r"\d{1,4}", said)
    labels = [
        known_headings().look_up(part) for part in re.split(r"\d+", said) if any(map(str.isalpha, part))
    ]
    columns = [found[0] for found in labels if found and found[0] in _COUNTS]
    if numbers and len(numbers) == len(labels) == len(set(columns)):
        return {key.value: int(count) for key, count in zip(columns, numbers, strict=True)}
    if numbers:
        message = _(
            "%(text)s is not a record such as 12-3-1. A spreadsheet may have made it a date, "
            "so give the wins, losses and draws in columns of their own."
        )
    else:
        message = _("%(text)s is not a record such as 12-3-1. Leave it empty for somebody with no bouts.")
    raise UnreadableRow(message % {"text": quoted(text)})


def _year(cells: Cells, column: Column) -> int | None:
    if column not in cells:
        return None
    try:
        found: PartialDate = next(iter(readings(cells[column].removesuffix(".0")).values()))
    except UnclearDate as error:
        raise UnreadableRow(f"{column.label}: {error}") from None
    return found.year


def _check(row: Profile | AttestedBlock) -> None:
    try:
        validate(row)
    except Refused as error:
        labels = dict(Column.choices)
        sentences = (
            f"{labels.get(field) or capfirst(field)}: {' '.join(messages)}"
            for field, messages in error.fields.items()
        )
        raise UnreadableRow(" ".join(sentences) or error.detail) from None


@cache
def _country_codes() -> dict[str, str]:
    """Return each country's code by its folded name in each language, and by its ISO and Olympic codes."""
    names: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            names |= {fold(name): code for code, name in countries}
    olympic = {ioc.lower(): code for code in names.values() if (ioc := countries.ioc_code(code))}
    iso = {key.lower(): code for code in names.values() for key in (code, countries.alpha3(code))}
    # Where the two systems give one code to different countries, the coach is asked.
    agreed = {key: code for key, code in (olympic | iso).items() if olympic.get(key, code) == code}
    return names | agreed | _COUNTRIES
