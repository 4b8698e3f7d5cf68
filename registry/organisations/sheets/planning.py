"""Works out what a roster's spreadsheet would add, and what stops it. Nothing here changes anything."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from itertools import product, zip_longest
from pathlib import PureWindowsPath
from typing import TypedDict

from django.utils.translation import gettext as _

from games.text import fold
from registry.imports.findings import Findings, UnreadableRow, quoted
from registry.imports.planning.people import NEW
from registry.imports.reading import words
from registry.imports.reading.columns import IGNORE, ColumnUse
from registry.matching.people import summary_of
from registry.models import Organisation, Profile, RosterSheet, SheetPhoto
from registry.models.search_columns import search_key
from registry.organisations.matching import profiles_like
from registry.organisations.rosters import Newcomer, lack_of_room
from registry.organisations.sheets.columns import NAMES, Column, usual_meanings
from registry.organisations.sheets.reading import SheetContent, SheetTable
from registry.organisations.sheets.rows import Cells, RowReader
from tabular import Table

_BARE_NUMBER = re.compile(r"[\d.,]+")
_WEIGHT_UNIT = re.compile(r"\((kgs?|lbs?|กก\.?|ปอนด์)\)")
_PICTURE_SUFFIX = re.compile(r"\.(jpe?g|png|webp|hei[cf]|avif|gif|tiff?|bmp)$")


class SheetOptions(TypedDict, total=False):
    answers: dict[str, str]
    """The answers so far, by the key of each question."""
    refused_photos: dict[str, str]
    """Why each photo that could not be read was refused, by its file's name."""


@dataclass
class PlannedPerson:
    line: int
    person: Newcomer
    photo: SheetPhoto | None = None


@dataclass
class Plan:
    """The people whom a sheet would add. Any error among its findings stops them all."""

    findings: Findings
    columns: list[ColumnUse] = field(default_factory=list)
    people: list[PlannedPerson] = field(default_factory=list)


def plan_sheet(sheet: RosterSheet) -> Plan:
    content: SheetContent = sheet.content
    options: SheetOptions = sheet.options
    plan = Plan(Findings(options.get("answers", {})))
    findings = plan.findings
    for remark in content["remarks"]:
        findings.warn(None, remark)
    for name, reason in options.get("refused_photos", {}).items():
        findings.warn(None, f"{quoted(name)}: {reason}")
    table = _choose_table(content["tables"], findings)
    if table is None:
        return plan
    for line, remark in table["remarks"]:
        findings.warn(line, remark)
    columns = _lay_out(table, plan)
    if findings.errors:
        return plan
    rows = _cells_by_line(table, columns, findings)
    reader = RowReader(rows, findings)
    for line, cells in rows.items():
        try:
            plan.people.append(PlannedPerson(line, reader.person(line, cells)))
        except UnreadableRow as error:
            findings.refuse(line, str(error))
    _warn_of_missing_counts(plan, columns, rows)
    _attach_photos(plan, list(sheet.photos.all()), rows)
    _drop_repeats(plan, sheet.gym)
    _match_profiles(plan, sheet.gym)
    if problem := lack_of_room(sheet.gym, len(plan.people)):
        findings.refuse(None, problem)
    if not (plan.people or findings.errors):
        findings.refuse(None, _("The sheet has nobody to add."))
    findings.errors.sort(key=lambda remark: remark.line or 0)
    return plan


def _choose_table(tables: list[SheetTable], findings: Findings) -> SheetTable | None:
    if len(tables) == 1:
        return tables[0]
    choices = {str(number): table["name"] or str(number) for number, table in enumerate(tables, 1)}
    answer = findings.ask("table", _("The file has several sheets. Which is the roster?"), choices)
    return tables[int(answer) - 1] if answer else None


def _lay_out(table: SheetTable, plan: Plan) -> dict[Column, int]:
    """Return the column of each meaning, by the headings and by the answers that overrule them."""
    findings, usual = plan.findings, usual_meanings(table["headings"])
    by_meaning = defaultdict(list)
    grid = zip_longest(table["headings"], *(row["cells"] for row in table["rows"]), fillvalue="")
    for number, (heading, *cells) in enumerate(grid):
        example = next(filter(None, cells), "")
        if not (heading or example):
            continue
        key, heading = f"column:{number + 1}", heading or _("Column %(number)d") % {"number": number + 1}
        meaning = str(findings.answers.get(key) or usual.get(number, IGNORE))
        if meaning in Column.values:
            by_meaning[Column(meaning)].append((number, heading))
        elif meaning != IGNORE:
            findings.refuse(
                None, _("%(answer)s is not what a column can mean.") % {"answer": quoted(meaning)}
            )
        elif example and key not in findings.answers:
            findings.warn(None, _("The column %(heading)s is left out.") % {"heading": quoted(heading)})
        plan.columns.append(ColumnUse(key, heading, example, meaning))
    for column, found in by_meaning.items():
        if len(found) > 1:
            message = _("Both %(one)s and %(other)s are read as “%(meaning)s”. Leave one of them out.")
            facts = {"one": quoted(found[0][1]), "other": quoted(found[1][1]), "meaning": column.label}
            findings.refuse(None, message % facts)
    if by_meaning.keys().isdisjoint(NAMES):
        findings.refuse(None, _("No column gives the names. Say which one does."))
    return {column: found[0][0] for column, found in by_meaning.items()}


def _cells_by_line(table: SheetTable, columns: dict[Column, int], findings: Findings) -> dict[int, Cells]:
    dates = Table("", [], day_zero=date.fromisoformat(table["day_zero"]))
    weight_heading = dict(enumerate(table["headings"])).get(columns.get(Column.WEIGHT_CLASS, -1), "")
    unit = _WEIGHT_UNIT.search(fold(weight_heading))
    rows: dict[int, Cells] = {}
    for row in table["rows"]:
        line, texts = row["line"], dict(enumerate(row["cells"]))
        cells = {key: texts[at] for key, at in columns.items() if not words.is_blank(texts.get(at, ""))}
        # Somebody may well be called Na or Nil.
        cells |= {
            key: texts[at] for key, at in columns.items() if key in NAMES and texts.get(at, "").isalpha()
        }
        if Column.BIRTH_DATE in cells:
            cells[Column.BIRTH_DATE] = dates.date_text(cells[Column.BIRTH_DATE])
        if unit and _BARE_NUMBER.fullmatch(cells.get(Column.WEIGHT_CLASS, "")):
            cells[Column.WEIGHT_CLASS] += f" {unit[1]}"
        if remarks := [
            (key, remark) for key, at in columns.items() if (remark := row["remarks"].get(str(at)))
        ]:
            findings.refuse(line, " ".join(f"{key.label}: {remark}" for key, remark in remarks))
        elif not cells:
            findings.skip(line, _("This row has nothing in the columns that are read."))
        elif Column.BIRTH_DATE not in cells and any(map(words.CHILDS_TITLE.match, row["cells"])):
            findings.refuse(line, _("This person has a child’s title, so give their date of birth."))
        elif words.is_a_total(next(filter(None, row["cells"]))) or any(
            words.is_a_total(cells.get(key, "")) for key in NAMES
        ):
            findings.skip(line, _("This row is a total, and not a person."))
        else:
            rows[line] = cells
    if table["ends_abruptly"] and table["rows"]:
        message = _(
            "The last row stops short, so the file may be cut off. If it is whole, end it with a line break."
        )
        findings.refuse(table["rows"][-1]["line"], message)
    return rows


def _warn_of_missing_counts(plan: Plan, columns: dict[Column, int], rows: dict[int, Cells]) -> None:
    for planned, column in product(plan.people, (Column.WINS, Column.LOSSES)):
        if (
            planned.person.block
            and column in columns
            and rows[planned.line].keys().isdisjoint((column, Column.RECORD))
        ):
            message = _("%(column)s: no number is given, so it counts as 0.") % {"column": column.label}
            plan.findings.warn(planned.line, message)


def _photo_key(name: str) -> str:
    """Return a key that is the same for a name and its photo, as for Mara Quill and `mara_quill.JPG`."""
    return re.sub(r"[\s_.,'-]", "", _PICTURE_SUFFIX.sub("", fold(PureWindowsPath(name).name)))


def _attach_photos(plan: Plan, photos: list[SheetPhoto], rows: dict[int, Cells]) -> None:
    findings, by_key, wanted_by = plan.findings, defaultdict(list), defaultdict(list)
    for photo in photos:
        by_key[_photo_key(photo.source_name)].append(photo)
    for planned in plan.people:
        wanted_by[_photo_key(rows[planned.line].get(Column.PHOTO) or planned.person.name)].append(planned)
    for key, (planned, *others) in wanted_by.items():
        line, found = planned.line, by_key.pop(key, [])
        if found and others:
            message = _(
                "The photo %(photo)s fits several rows, so it is not used. Name each in a Photo column."
            )
            findings.warn(line, message % {"photo": quoted(found[0].source_name)})
        elif len(found) > 1:
            question = _("Which photo is of %(name)s?") % {"name": planned.person.name}
            names = {photo.source_name: photo for photo in found}
            planned.photo = names.get(findings.ask(f"photo:{line}", question, {n: n for n in names}, line))
        elif found:
            planned.photo = found[0]
        elif named := rows[line].get(Column.PHOTO):
            findings.warn(line, _("The photo %(photo)s has not been sent yet.") % {"photo": quoted(named)})
    for photo in (photo for found in by_key.values() for photo in found):
        message = _("The photo %(photo)s fits nobody. Name it after its person, or in a Photo column.")
        findings.warn(None, message % {"photo": quoted(photo.source_name)})


def _may_be_one(born: date | None, other: date | None) -> bool:
    return not (born and other) or born == other


def _drop_repeats(plan: Plan, gym: Organisation) -> None:
    """Skip those who are on the roster already, and refuse somebody who is in the sheet twice."""
    on_roster, in_sheet = defaultdict(list), defaultdict[str, list[PlannedPerson]](list)
    for place in gym.memberships.open().select_related("profile"):
        # Comparing an invited person's birth date would give it away.
        on_roster[place.profile.search_name].append(place.profile.birth_date if place.is_joined else None)
    for planned in plan.people[:]:
        name, born = planned.person.name, planned.person.details["birth_date"]
        namesakes = in_sheet[search_key(name)]
        if twice := [each for each in namesakes if _may_be_one(born, each.person.details["birth_date"])]:
            message = _("%(name)s is on line %(line)d too. If they are two people, give both birth dates.")
            plan.findings.refuse(planned.line, message % {"name": name, "line": twice[0].line})
        elif any(_may_be_one(born, other) for other in on_roster[search_key(name)]):
            message = _("%(name)s is on the roster already, and is left as they are.")
            plan.findings.skip(planned.line, message % {"name": name})
            plan.people.remove(planned)
        namesakes.append(planned)


def _match_profiles(plan: Plan, gym: Organisation) -> None:
    """Ask, of each name that a public profile may bear, whether that profile is theirs."""
    adults = [planned for planned in plan.people if not planned.person.is_child]
    matches = profiles_like(gym, {planned.person.name for planned in adults})
    taken: dict[Profile, int] = {}
    for planned in adults:
        person, line = planned.person, planned.line
        profiles = {str(profile.pk): profile for profile in matches[person.name]}
        if not profiles:
            continue
        choices = {pk: summary_of(profile) for pk, profile in profiles.items()} | {NEW: _("Somebody new")}
        question = _("%(name)s may be here already. Which is right?") % {"name": person.name}
        person.same_as = profiles.get(plan.findings.ask(f"person:{line}", question, choices, line))
        if person.same_as and taken.setdefault(person.same_as, line) != line:
            message = _("Line %(line)d is said to be the same person.") % {"line": taken[person.same_as]}
            plan.findings.refuse(line, message)
        if person.same_as and (person.block or person.role):
            message = _("%(name)s keeps the record that is here. You can add to it once they have joined.")
            plan.findings.warn(line, message % {"name": person.name})
