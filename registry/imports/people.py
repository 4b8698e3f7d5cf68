"""Who the people in a file are. A name alone never makes two people one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz import fuzz

from common.tables.table import clean
from registry.imports.bouts import NOBODY, Bout, Person
from registry.imports.findings import Findings, quoted
from registry.imports.on_record import Records, chunks
from registry.imports.rows import LONGEST_NAME
from registry.matching.opponent_entries import names_of
from registry.models import ExternalRef, Profile
from registry.models.folding import search_key
from registry.models.profiles import record_text

NEW = "new"
_ALIKE = 80
_PROFILE_ID = re.compile(r"(?:#|.*\[)?([0-9]{1,18})\]?")


@dataclass(eq=False, slots=True)
class Fighter:
    """One person of the file."""

    name: str
    ref: str = ""
    line: int | None = None
    """Where the file first names them."""
    profile_id: int | None = None
    """None for somebody new."""
    profile_name: str = ""
    names: set[str] = field(default_factory=set)
    """Folded."""
    needs_ref: bool = False
    """Their profile does not carry the file's id yet."""

    def take(self, candidate: "Candidate | None") -> None:
        if candidate:
            self.profile_id, self.profile_name = candidate.pk, candidate.name
            self.needs_ref = bool(self.ref) and self.ref not in candidate.refs


class Candidate(NamedTuple):
    pk: int
    name: str
    label: str
    names: set[str]
    refs: set[str]
    unproven: set[str]
    """Those of the names for which there is only an account's own word."""


def profile_id_in(text: str) -> int | None:
    """The 12 of `12` or of `Mara Quill [12]`."""
    found = _PROFILE_ID.fullmatch(text.strip())
    return int(found[1]) if found else None


def find_subject(text: str, findings: Findings) -> Fighter | None:
    """Whose career it is, from a name or a profile's id."""
    name = clean(text)
    if (pk := profile_id_in(name)) is not None:
        found = _candidates([pk])
        if not found:
            findings.refuse(None, f"There is no profile with the id {pk}.")
            return None
        return Fighter(
            found[0].name, profile_id=found[0].pk, profile_name=found[0].name, names=found[0].names
        )
    if not 0 < len(name) <= LONGEST_NAME:
        findings.refuse(None, f"A fighter's name has from 1 to {LONGEST_NAME} characters.")
        return None
    subject = Fighter(name, names={search_key(name)})
    named = _candidates(Profile.objects.current().named(name).values_list("pk", flat=True))
    chosen = _choose_by_name(subject, named, findings)
    subject.take(chosen)
    subject.names |= chosen.names if chosen else set()
    return subject


def career_within(bouts: list[Bout], subject: Fighter, findings: Findings) -> list[Bout]:
    """The subject's own rows of a results table, each told from their side."""
    people = {person for bout in bouts for person in (bout.fighter, bout.opponent)}
    own = {person for person in people if search_key(person.name) in subject.names}
    if len(refs := sorted({person.ref for person in own} - {""})) > 1:
        question = f"The file has {len(refs)} people named {subject.name}. Which id is the right one?"
        answer = findings.ask("own_id", question, {ref: ref for ref in refs})
        own = {person for person in own if answer and person.ref == answer}
    elif not own:
        findings.refuse(None, f"No row of this results table names {subject.name}.")
    subject.ref = max((person.ref for person in own), default="")
    career = [
        (bout if bout.fighter in own else bout.from_the_other_side())._replace(fighter=NOBODY)
        for bout in bouts
        if bout.fighter in own or bout.opponent in own
    ]
    if career and len(career) < len(bouts):
        findings.skip(None, f"Bouts in which {subject.name} did not fight: {len(bouts) - len(career):,}.")
    return career


def fighters_in(bouts: list[Bout], findings: Findings) -> dict[Person, Fighter]:
    """The people of a results table, told apart by its ids where it has them, and found on record.

    A name without an id is left out if the file has several people of that name.
    """
    first_lines: dict[Person, int] = {}
    for bout in bouts:
        first_lines.setdefault(bout.fighter, bout.line)
        first_lines.setdefault(bout.opponent, bout.line)
    first_lines.pop(NOBODY, None)
    fighters: dict[Person, Fighter] = {}
    by_ref: dict[str, Fighter] = {}
    by_name: defaultdict[str, list[Fighter]] = defaultdict(list)
    for person, line in sorted(first_lines.items(), key=lambda item: not item[0].ref):
        key, fighter = search_key(person.name), Fighter(person.name, person.ref, line)
        if person.ref:
            fighter = by_ref.setdefault(person.ref, fighter)
            if fighter.names and key not in fighter.names:
                names = f"{fighter.name} and {person.name}"
                findings.warn(
                    line, f"The id {quoted(person.ref)} is given to {names}, who count as one person."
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


def _find_on_record(fighters: dict[Person, Fighter], bouts: list[Bout], findings: Findings) -> None:
    everyone = list(dict.fromkeys(fighters.values()))
    ids: set[int] = set()
    for some in chunks(everyone):
        named = Profile.objects.current().named(*(name for fighter in some for name in fighter.names))
        ids.update(named.values_list("pk", flat=True))
        ids.update(
            ExternalRef.objects.filter(ref__in=[f.ref for f in some]).values_list("profile", flat=True)
        )
    by_name, by_ref = defaultdict(list), defaultdict(list)
    for candidate in _candidates(ids):
        for name in candidate.names:
            by_name[name].append(candidate)
        for ref in candidate.refs:
            by_ref[ref].append(candidate)
    namesakes: dict[Fighter, list[Candidate]] = {}
    for fighter in everyone:
        named_so = list({c.pk: c for name in sorted(fighter.names) for c in by_name[name]}.values())
        if not fighter.ref:
            fighter.take(_choose_by_name(fighter, named_so, findings))
        elif same := [c for c in by_ref[fighter.ref] if c.names & fighter.names]:
            fighter.take(_choose_by_name(fighter, same, findings))
        elif alike := [c for c in by_ref[fighter.ref] if _are_alike(c.name, fighter.name)]:
            # Two files may give one id to different people, but people also change their names.
            fighter.take(
                _ask(fighter, alike, f"The id of {fighter.name} is on record under a similar name.", findings)
            )
        elif named_so:
            namesakes[fighter] = named_so
    taken = {fighter.profile_id for fighter in everyone}
    free = {fighter: [c for c in named_so if c.pk not in taken] for fighter, named_so in namesakes.items()}
    _tell_namesakes_apart(
        {fighter: found for fighter, found in free.items() if found}, fighters, bouts, findings
    )


def _tell_namesakes_apart(
    namesakes: dict[Fighter, list[Candidate]],
    fighters: dict[Person, Fighter],
    bouts: list[Bout],
    findings: Findings,
) -> None:
    """Someone with an id that is not on record is a namesake's profile only if the two share a bout."""
    if not namesakes:
        return
    records = Records(candidate.pk for found in namesakes.values() for candidate in found)
    known = {account[:2] for account in records.accounts().values()}
    sharing: defaultdict[Fighter, set[int]] = defaultdict(set)
    for bout in bouts:
        for side in (bout, bout.from_the_other_side()):
            if (fighter := fighters.get(side.fighter)) in namesakes and fighter and side.opponent.name:
                found = namesakes[fighter]
                sharing[fighter].update(c.pk for c in found if records.account_of(c.pk, side)[:2] in known)
    claims = Counter(pk for pks in sharing.values() for pk in pks)
    for fighter, found in namesakes.items():
        shared = [candidate for candidate in found if candidate.pk in sharing[fighter]]
        if len(shared) == 1 and claims[shared[0].pk] == 1:
            fighter.take(shared[0])
            continue
        situation = f"{fighter.name} ({fighter.ref}) has the name of someone on record."
        fighter.take(_ask(fighter, found, situation, findings, required=bool(shared)))
        if not shared and _key(fighter) not in findings.answers:
            findings.warn(fighter.line, f"{situation} They share no id or bout, so they are kept apart.")


def _choose_by_name(fighter: Fighter, found: list[Candidate], findings: Findings) -> Candidate | None:
    if len(found) > 1:
        return _ask(fighter, found, f"{len(found)} people on record are named {fighter.name}.", findings)
    if found and not fighter.ref and fighter.names <= found[0].unproven:
        # Or anybody could collect a stranger's bouts by taking their name as a ring name.
        situation = f"An account goes by the name {fighter.name}, which no reviewer has confirmed."
        return _ask(fighter, found, situation, findings)
    if found and _key(fighter) in findings.answers:
        return _ask(fighter, found, f"{fighter.name} is on record.", findings)
    return found[0] if found else None


def _ask(
    fighter: Fighter, found: list[Candidate], situation: str, findings: Findings, *, required: bool = True
) -> Candidate | None:
    choices = {str(candidate.pk): candidate.label for candidate in found} | {NEW: "Someone new"}
    answer = findings.ask(
        _key(fighter), f"{situation} Who is this?", choices, fighter.line, required=required
    )
    return next((candidate for candidate in found if str(candidate.pk) == answer), None)


def _key(fighter: Fighter) -> str:
    return f"person:{fighter.ref or search_key(fighter.name)}"


def _are_alike(one: str, other: str) -> bool:
    return (
        fuzz.token_set_ratio(one, other, processor=lambda name: search_key(name).replace("-", " ")) >= _ALIKE
    )


def _candidates(profile_ids: Iterable[int]) -> list[Candidate]:
    candidates = []
    for ids in chunks(sorted(profile_ids)):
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
