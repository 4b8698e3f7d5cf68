"""Works out what a draft sheet says and who its fighters are, and what its promoter must answer first.

A promoter is offered only the adults whom anybody can see. A reviewer settles every other namesake.
"""

from base64 import b64decode
from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext as _

from registry.imports.findings import Findings, Options
from registry.imports.planning.both_sides import count_repeats, join_both_sides
from registry.imports.planning.people import NEW
from registry.imports.reading.bouts import BoutRow, Person
from registry.imports.reading.rows import report_unreadable
from registry.imports.reading.show_sheet import MOST_BOUTS, ShowFile, read_show_sheet
from registry.matching.people import summary_of
from registry.models import ShowBout, ShowCorner, ShowSheet
from registry.models.search_columns import search_key
from registry.models.shows import BOUT_FACTS
from registry.shows.people import (
    MOST_OFFERED,
    Namesake,
    marked_as_children,
    namesakes_by_name,
    settled_before,
)

ENCODING = "encoding"
YES, NO = "yes", "no"
_ONE, _SEVERAL = "one", "several"


@dataclass(eq=False)
class SheetPerson:
    """One fighter of a draft."""

    key: str
    name: str
    line: int
    number: int
    is_child: bool = False
    profile_id: int | None = None
    offered: list[int] = field(default_factory=list)

    @property
    def question_key(self) -> str:
        return f"person:{self.key}"

    @property
    def child_key(self) -> str:
        return f"child:{self.key}"

    def corner(self, bout: ShowBout, *, is_blue: bool) -> ShowCorner:
        return ShowCorner(
            bout=bout,
            is_blue=is_blue,
            name=self.name,
            person=self.number,
            profile_id=self.profile_id,
            passed_over=[pk for pk in self.offered if pk != self.profile_id],
            is_child=self.is_child,
        )


class DraftBout(NamedTuple):
    line: int
    bout: ShowBout
    """It is not saved."""
    red: SheetPerson
    blue: SheetPerson


class Preview(NamedTuple):
    """What sending a draft would store."""

    reading: ShowFile
    bouts: list[DraftBout]

    @property
    def findings(self) -> Findings:
        return self.reading.findings

    @property
    def people(self) -> list[SheetPerson]:
        return list(dict.fromkeys(person for each in self.bouts for person in (each.red, each.blue)))

    @property
    def version(self) -> str:
        """Return a digest by which a page notices that what it showed has changed."""
        shown = ([each.bout.facts for each in self.bouts], [vars(person) for person in self.people])
        return sha256(repr(shown).encode()).hexdigest()[:16]


def preview_of(sheet: ShowSheet) -> Preview:
    """Read a draft with its answers so far. Call it outside a transaction, since reading takes a while."""
    options = Options(encoding=sheet.answers.get(ENCODING, ""), answers=sheet.answers)
    reading = read_show_sheet(b64decode(sheet.source), options, sheet.date, is_bill=sheet.is_bill)
    findings = reading.findings
    rows = [row for row in reading.bouts if _has_two_people(row, findings)]
    rows = count_repeats(join_both_sides(rows, _key, reading, findings), _key, findings)
    if len(rows) > MOST_BOUTS:
        message = _("The sheet has %(count)d bouts, and a show takes %(most)d. Make a show of each session.")
        findings.refuse(None, message % {"count": len(rows), "most": MOST_BOUTS})
        rows = []
    people = _people_of(rows, findings)
    bouts = []
    for number, row in enumerate(rows, 1):
        bout = ShowBout(sheet=sheet, number=number, **{name: getattr(row, name) for name in BOUT_FACTS})
        bout.discipline = bout.discipline or sheet.show.discipline
        bout.bout_class = bout.bout_class or sheet.show.bout_class
        bouts.append(DraftBout(row.line, bout, people[row.line, row.fighter], people[row.line, row.opponent]))
    preview = Preview(reading, bouts)
    _mark_children(preview, marked_as_children(sheet.show))
    _identify(preview, {} if sheet.is_bill else settled_before(sheet.show))
    if not bouts and not findings.errors:
        findings.refuse(None, _("The sheet has no bouts."))
    return preview


def _key(person: Person) -> str:
    return f"{search_key(person.name)}#{person.ref}" if person.ref else search_key(person.name)


def _has_two_people(row: BoutRow, findings: Findings) -> bool:
    if _key(row.fighter) != _key(row.opponent):
        return True
    message = _("%(name)s is in both corners. Correct the name, or add the columns Red id and Blue id.")
    report_unreadable(findings, row.line, message % {"name": row.fighter.name})
    return False


def _people_of(rows: list[BoutRow], findings: Findings) -> dict[tuple[int, Person], SheetPerson]:
    """Return the person in each corner of each line, and ask about a name that is in several bouts."""
    places = defaultdict(list)
    for row in rows:
        for person in (row.fighter, row.opponent):
            places[_key(person)].append((row.line, person))
    people: dict[str, SheetPerson] = {}
    found = {}
    for key, its in places.items():
        (first_line, first), answer = its[0], _ONE
        if len(its) > 1 and not first.ref:
            text = _("%(name)s is in %(count)d bouts. Is that one person?")
            choices = {_ONE: _("One person, who fought each"), _SEVERAL: _("A different person in each")}
            about = {"name": first.name, "count": len(its)}
            answer = findings.ask(f"same_name:{key}", text % about, choices, first_line)
        for line, person in its:
            own = f"{key}@{line}" if answer == _SEVERAL else key
            found[line, person] = people.setdefault(own, SheetPerson(own, person.name, line, len(people)))
    return found


def _mark_children(preview: Preview, earlier: set[str]) -> None:
    """Say who is under 18. Until the promoter answers, the rows and the earlier sheets suggest it."""
    young = {person for each in preview.bouts if each.line in preview.reading.young for person in each[2:]}
    young |= {person for person in preview.people if search_key(person.name) in earlier}
    for person in preview.people:
        answer = preview.findings.answers.get(person.child_key, YES if person in young else NO)
        if answer not in (YES, NO):
            message = _("Say “yes” or “no” to whether %(name)s is under 18.")
            preview.findings.refuse(person.line, message % {"name": person.name})
        person.is_child = answer != NO


def _identify(preview: Preview, settled: dict[str, int]) -> None:
    findings = preview.findings
    namesakes = namesakes_by_name({person.name for person in preview.people})
    bearers = defaultdict(list)
    for person in preview.people:
        bearers[search_key(person.name)].append(person)
    for key, people in bearers.items():
        for person in people:
            public = [each for each in namesakes[person.name] if each.is_public][:MOST_OFFERED]
            _ask_who(person, public, findings, settled.get(key), is_alone=len(people) == 1)
    taken: dict[int, SheetPerson] = {}
    for person in preview.people:
        if person.profile_id and (other := taken.setdefault(person.profile_id, person)) is not person:
            message = _(
                "%(one)s and %(other)s are given one profile. If they are one person, spell it alike."
            )
            findings.refuse(person.line, message % {"one": other.name, "other": person.name})


def _ask_who(
    person: SheetPerson, public: list[Namesake], findings: Findings, settled: int | None, *, is_alone: bool
) -> None:
    """Ask whose record the bout is for. The only fighter of that very name is suggested, and nobody else."""
    choices = {str(each.profile.pk): summary_of(each.profile) for each in public}
    exact = [each.profile.pk for each in public if each.is_exact]
    if settled and is_alone:
        choices.setdefault(str(settled), _("The same person as in the earlier results"))
        suggested = str(settled)
    else:
        suggested = str(exact[0]) if is_alone and len(exact) == 1 else ""
    if not choices:
        return
    person.offered = list(map(int, choices))
    text = _("Who is %(name)s?") % {"name": person.name}
    given = findings.answers.get(person.question_key) or suggested
    choices[NEW] = _("Somebody else, who is not listed")
    answer = findings.ask(person.question_key, text, choices, person.line, given=given)
    person.profile_id = int(answer) if answer.isdecimal() else None
