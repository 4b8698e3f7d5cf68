"""Works out which profile each person in a file is, and asks where namesakes leave that open."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from more_itertools import chunked

from registry.imports.findings import Findings, quoted
from registry.imports.planning.on_record import Records, facts_of_row
from registry.imports.reading.bouts import NOBODY, BoutRow, Person
from registry.imports.reading.rows import LONGEST_NAME
from registry.matching.names import names_alike
from registry.matching.one_to_one import BoutIndex
from registry.matching.people import IDS_A_QUERY
from registry.matching.same_bout import BoutFacts
from registry.matching.stored_entries import names_of
from registry.models import ExternalRef, Profile
from registry.models.profiles import record_text
from registry.models.search_columns import search_key
from tabular.table import clean

NEW = "new"
MOST_OFFERED = 25
_PROFILE_ID = re.compile(r"(?:#|.*\[)?([0-9]{1,18})\]?")


@dataclass(eq=False, slots=True)
class ImportedFighter:
    """One person of the file, with their profile if they have one."""

    name: str
    ref: str = ""
    line: int | None = None
    """The line on which the file first names them."""
    profile_id: int | None = None
    """The profile's id is None for somebody new."""
    profile_name: str = ""
    names: set[str] = field(default_factory=set)
    """The names that the file gives them, folded for comparing."""
    needs_ref: bool = False
    """Whether their profile has yet to be given the file's id."""
    profile_names: Iterable[str] = ()
    """Every name that their profile goes by, folded for comparing."""
    is_not: Container[Hashable] = ()
    """The profiles with similar names that the user has said are other people."""

    @property
    def question_key(self) -> str:
        return f"person:{self.ref or search_key(self.name)}"

    @property
    def identity(self) -> Hashable:
        """A value that is equal for two fighters who are one person."""
        return self.profile_id or self

    def take(self, candidate: "Candidate | None") -> None:
        """Make the candidate's profile theirs, if there is a candidate."""
        if candidate:
            self.profile_id, self.profile_name = candidate.pk, candidate.name
            self.profile_names = sorted(candidate.names)
            self.needs_ref = bool(self.ref) and self.ref not in candidate.refs


class Candidate(NamedTuple):
    """A profile that a person of the file may be."""

    pk: int
    name: str
    label: str
    names: set[str]
    refs: set[str]
    unproven: set[str]
    """The names for which there is only an account's own word."""


Candidates = dict[int, Candidate]


def profile_id_in(text: str) -> int | None:
    """Return the profile id in a text such as `12` or `Mara Quill [12]`, if it has one."""
    found = _PROFILE_ID.fullmatch(text.strip())
    return int(found[1]) if found else None


def find_subject(text: str, findings: Findings) -> ImportedFighter | None:
    """Return the fighter whose career is imported, given a name or a profile's id."""
    name = clean(text)
    if (pk := profile_id_in(name)) is not None:
        found = candidates_of([pk])
        if not found:
            findings.refuse(None, _("There is no profile with the id %(id)s.") % {"id": pk})
            return None
        subject = ImportedFighter(found[0].name, names=found[0].names)
        subject.take(found[0])
        return subject
    if not 0 < len(name) <= LONGEST_NAME:
        findings.refuse(
            None, _("A fighter's name has from 1 to %(most)s characters.") % {"most": LONGEST_NAME}
        )
        return None
    subject = ImportedFighter(name, names={search_key(name)})
    named = candidates_of(Profile.objects.current().named(name).values_list("pk", flat=True))
    chosen = _choose_by_name(subject, {c.pk: c for c in named}, findings)
    subject.take(chosen)
    subject.names |= chosen.names if chosen else set()
    return subject


def subject_in(bouts: list[BoutRow], subject: ImportedFighter, findings: Findings) -> set[Person]:
    """Return the ways in which a results table names the subject."""
    people = {person for bout in bouts for person in (bout.fighter, bout.opponent)}
    own = {person for person in people if search_key(person.name) in subject.names}
    if len(refs := sorted({person.ref for person in own} - {""})) > 1:
        question = _("The file has %(count)s people named %(name)s. Which id is the right one?") % {
            "count": len(refs),
            "name": subject.name,
        }
        answer = findings.ask("own_id", question, {ref: ref for ref in refs})
        own = {person for person in own if answer and person.ref == answer}
    elif not own:
        findings.refuse(None, _("No row of this results table names %(name)s.") % {"name": subject.name})
    subject.ref = max((person.ref for person in own), default="")
    return own


def fighters_in(bouts: list[BoutRow], findings: Findings) -> dict[Person, ImportedFighter]:
    """Return the people of a results table, told apart by its ids where it has them, with their profiles.

    A name without an id is left out if the file has several people of that name.
    """
    first_lines: dict[Person, int] = {}
    for bout in bouts:
        first_lines.setdefault(bout.fighter, bout.line)
        first_lines.setdefault(bout.opponent, bout.line)
    first_lines.pop(NOBODY, None)
    fighters: dict[Person, ImportedFighter] = {}
    by_ref: dict[str, ImportedFighter] = {}
    by_name: defaultdict[str, list[ImportedFighter]] = defaultdict(list)
    for person, line in sorted(first_lines.items(), key=lambda item: not item[0].ref):
        key, fighter = search_key(person.name), ImportedFighter(person.name, person.ref, line)
        if person.ref:
            fighter = by_ref.setdefault(person.ref, fighter)
            if fighter.names and key not in fighter.names:
                findings.warn(
                    line,
                    _("The id %(id)s is given to %(name)s and %(other)s, who count as one person.")
                    % {"id": quoted(person.ref), "name": fighter.name, "other": person.name},
                )
        elif len(by_name[key]) > 1:
            continue
        elif by_name[key]:
            fighter = by_name[key][0]
        if key not in fighter.names:
            fighter.names.add(key)
            by_name[key].append(fighter)
        fighters[person] = fighter
    _find_on_record(fighters, bouts, findings)
    return fighters


def _find_on_record(
    fighters: dict[Person, ImportedFighter], bouts: list[BoutRow], findings: Findings
) -> None:
    everyone = list(dict.fromkeys(fighters.values()))
    ids: set[int] = set()
    for some_names in chunked({name for fighter in everyone for name in fighter.names}, IDS_A_QUERY):
        ids.update(Profile.objects.current().named(*some_names).values_list("pk", flat=True))
    for some in chunked(everyone, IDS_A_QUERY):
        ids.update(
            ExternalRef.objects.filter(ref__in=[f.ref for f in some]).values_list("profile", flat=True)
        )
    by_name, by_ref = defaultdict(list), defaultdict(list)
    for candidate in candidates_of(ids):
        for name in candidate.names:
            by_name[name].append(candidate)
        for ref in candidate.refs:
            by_ref[ref].append(candidate)

    @cache
    def named_so(names: frozenset[str]) -> Candidates:
        return {candidate.pk: candidate for name in sorted(names) for candidate in by_name[name]}

    namesakes: defaultdict[frozenset[str], list[ImportedFighter]] = defaultdict(list)
    for fighter in everyone:
        names = frozenset(fighter.names)
        if not fighter.ref:
            fighter.take(_choose_by_name(fighter, named_so(names), findings))
        elif same := {c.pk: c for c in by_ref[fighter.ref] if c.names & fighter.names}:
            fighter.take(_choose_by_name(fighter, same, findings))
        elif alike := {c.pk: c for c in by_ref[fighter.ref] if names_alike(c.name, fighter.name)}:
            # Two files may give one id to different people, but people also change their names.
            fighter.take(
                _ask(
                    fighter,
                    alike,
                    _("The id of %(name)s is on record under a similar name.") % {"name": fighter.name},
                    findings,
                )
            )
        elif named_so(names):
            namesakes[names].append(fighter)
    taken = {fighter.profile_id for fighter in everyone}
    groups = (
        _Namesakes(in_file, {pk: c for pk, c in named_so(names).items() if pk not in taken})
        for names, in_file in namesakes.items()
    )
    _tell_namesakes_apart([group for group in groups if group.on_record], fighters, bouts, findings)


class _Namesakes(NamedTuple):
    """The people of the file who have new ids and the same names, and the free profiles of those names."""

    in_file: list[ImportedFighter]
    on_record: Candidates


def _tell_namesakes_apart(
    groups: list[_Namesakes],
    fighters: dict[Person, ImportedFighter],
    bouts: list[BoutRow],
    findings: Findings,
) -> None:
    """Give somebody whose id is new a namesake's profile if the two share a bout, and otherwise ask."""
    if not groups:
        return
    records = Records(pk for group in groups for pk in group.on_record)
    rows = rows_of({fighter for group in groups for fighter in group.in_file}, fighters, bouts)
    sharing: defaultdict[ImportedFighter, set[int]] = defaultdict(set)
    suspected: defaultdict[ImportedFighter, list[int]] = defaultdict(list)
    for in_file, on_record in groups:
        # All of a name's records are in one index, or each namesake would be compared with every other.
        index = BoutIndex({known: facts for pk in on_record for known, facts in records.of(pk).items()})
        for fighter in in_file:
            for facts in rows[fighter].values():
                for pair in index.pairs_with(None, facts) if facts.names else ():
                    suspected[fighter].append(pair.theirs.profile_id)
                    if pair.is_certain and pair.their_facts.date == facts.date:
                        sharing[fighter].add(pair.theirs.profile_id)
    claims = Counter(pk for pks in sharing.values() for pk in pks)
    for fighter, found in ((fighter, group.on_record) for group in groups for fighter in group.in_file):
        shared = sorted(sharing[fighter])
        if len(shared) == 1 and claims[shared[0]] == 1:
            fighter.take(found[shared[0]])
            continue
        situation = _("%(name)s (%(id)s) has the name of someone on record.") % {
            "name": fighter.name,
            "id": fighter.ref,
        }
        likeliest = shared + suspected[fighter]
        fighter.take(_ask(fighter, found, situation, findings, likeliest, required=bool(likeliest)))
        if not likeliest and fighter.question_key not in findings.answers:
            findings.warn(
                fighter.line,
                _("%(situation)s They share no id or bout, so they are kept apart.")
                % {"situation": situation},
            )


def rows_of(
    wanted: Container[ImportedFighter], fighters: dict[Person, ImportedFighter], bouts: list[BoutRow]
) -> defaultdict[ImportedFighter, dict[tuple[int, ImportedFighter | None], BoutFacts]]:
    """Return each wanted fighter's rows as they read from their side, by line and opponent."""
    rows: defaultdict[ImportedFighter, dict[tuple[int, ImportedFighter | None], BoutFacts]] = defaultdict(
        dict
    )
    for bout in bouts:
        first, second = fighters.get(bout.fighter), fighters.get(bout.opponent)
        for fighter, opponent, is_second in ((first, second, False), (second, first, True)):
            if fighter and fighter in wanted:
                known = (opponent.profile_id, opponent.profile_names) if opponent else ()
                rows[fighter][bout.line, opponent] = facts_of_row(bout, *known, from_other_side=is_second)
    return rows


def _choose_by_name(fighter: ImportedFighter, found: Candidates, findings: Findings) -> Candidate | None:
    if len(found) > 1:
        return _ask(
            fighter,
            found,
            _("%(count)s people on record are named %(name)s.") % {"count": len(found), "name": fighter.name},
            findings,
        )
    only = next(iter(found.values()), None)
    if only and not fighter.ref and fighter.names <= only.unproven:
        # Or anybody could collect a stranger's bouts by taking their name as a ring name.
        situation = _("An account goes by the name %(name)s, which no reviewer has confirmed.") % {
            "name": fighter.name
        }
        return _ask(fighter, found, situation, findings)
    if only and fighter.question_key in findings.answers:
        return _ask(fighter, found, _("%(name)s is on record.") % {"name": fighter.name}, findings)
    return only


def _ask(
    fighter: ImportedFighter,
    found: Candidates,
    situation: str,
    findings: Findings,
    likeliest: Iterable[int] = (),
    *,
    required: bool = True,
) -> Candidate | None:
    """Ask which of these profiles is the fighter's. Of many, any will do, though few are listed."""
    given = profile_id_in(findings.answers.get(fighter.question_key, ""))
    ranked = chain([given] if given in found else [], likeliest, islice(found, MOST_OFFERED))
    offered = {str(pk): found[pk] for pk in sorted(islice(dict.fromkeys(ranked), MOST_OFFERED))}
    text = _("%(situation)s Who is this?") % {"situation": situation}
    if more := len(found) - len(offered):
        rest = ngettext(
            "%(count)d more is not listed. The API and the command take any profile's id.",
            "%(count)d more are not listed. The API and the command take any profile's id.",
            more,
        )
        text = f"{text} {rest % {'count': more}}"
    choices = {value: candidate.label for value, candidate in offered.items()} | {NEW: _("Someone new")}
    return offered.get(findings.ask(fighter.question_key, text, choices, fighter.line, required=required))


def candidates_of(profile_ids: Iterable[int]) -> list[Candidate]:
    """Return these profiles as a question offers them."""
    candidates = []
    for ids in chunked(sorted(profile_ids), IDS_A_QUERY):
        names, refs = names_of(ids), defaultdict(set)
        for pk, ref in ExternalRef.objects.filter(profile__in=ids).values_list("profile", "ref"):
            refs[pk].add(ref)
        profiles = Profile.objects.current().filter(pk__in=ids).order_by("pk")
        for pk, name, gym, owner, registrant, *record in profiles.values_list(
            "pk", "name", "gym", "owner", "registrant", "wins", "losses", "draws"
        ):
            label = ", ".join(
                filter(None, (f"{name} [{pk}]", record_text(*record), gym, *sorted(refs[pk])[:2]))
            )
            unproven = names[pk] if registrant else names[pk] - {search_key(name)} if owner else set()
            candidates.append(Candidate(pk, name, label, names[pk], refs[pk], unproven))
    return candidates
