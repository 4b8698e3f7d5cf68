"""Asks whether a name that is new to the registry is another spelling of somebody's.

A likeness of names joins nobody by itself. It stops the import where the two also seem to share a bout,
which would otherwise count twice. Without that they are kept apart, with a warning.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from django.utils.translation import gettext as _

from registry.imports.findings import Findings
from registry.imports.planning.on_record import Records
from registry.imports.planning.people import NEW, ImportedFighter, candidates_of, rows_of
from registry.imports.reading.bouts import NOBODY, BoutRow, Person
from registry.matching.names import AlikeNames
from registry.matching.one_to_one import BoutIndex, pair_off
from registry.models import Profile, RingName

MOST_CHOICES = 10
_MOST_ROUNDS = 3
_Somebody = int | ImportedFighter
"""A profile's id, or a person of the file who has no profile."""


def settle_subject(subject: ImportedFighter, bouts: list[BoutRow], findings: Findings) -> ImportedFighter:
    """Return whose career it is, having asked if the name is like one on record."""
    return settle_lookalikes({NOBODY: subject}, bouts, findings)[NOBODY]


def settle_lookalikes(
    fighters: dict[Person, ImportedFighter], bouts: list[BoutRow], findings: Findings
) -> dict[Person, ImportedFighter]:
    """Return the file's people, with each spelling that the user has identified made that person's."""
    for _round in range(_MOST_ROUNDS):
        everyone = list(dict.fromkeys(fighters.values()))
        newcomers = [f for f in everyone if not f.profile_id and f.question_key not in findings.questions]
        if not newcomers:
            break
        same = _Lookalikes(fighters, bouts, everyone, newcomers).ask(findings)
        fighters = {person: same.get(fighter, fighter) for person, fighter in fighters.items()}
        # Knowing who one fighter is can show who their opponent is.
        if not (same or any(fighter.profile_id for fighter in newcomers)):
            break
    return fighters


class _Lookalikes:
    """Finds whom each new name may be, by similar names and by the bouts of their opponents."""

    def __init__(
        self,
        fighters: dict[Person, ImportedFighter],
        bouts: list[BoutRow],
        everyone: list[ImportedFighter],
        new: list[ImportedFighter],
    ) -> None:
        self._order = {fighter: number for number, fighter in enumerate(new)}
        self._by_profile = {fighter.profile_id: fighter for fighter in everyone if fighter.profile_id}
        self._found: defaultdict[ImportedFighter, dict[_Somebody, bool]] = defaultdict(dict)
        """Whom each newcomer may be, and whether the two seem to share a bout."""
        self._opponents: defaultdict[ImportedFighter, set[ImportedFighter]] = defaultdict(set)
        for bout in bouts:
            if (first := fighters.get(bout.fighter)) and (second := fighters.get(bout.opponent)):
                self._opponents[first].add(second)
                self._opponents[second].add(first)
        self._find_by_name()
        has_names_alone = not all(fighter.ref for fighter in everyone)
        met = {other for fighter in new for other in self._opponents[fighter]}
        opponents = {fighter for fighter in met if fighter.profile_id or has_names_alone}
        suspects = {other for found in self._found.values() for other in found}
        in_file = {self._in_file(other) for other in suspects}
        self._rows = rows_of({*opponents, *self._found, *filter(None, in_file)}, fighters, bouts)
        on_record = (other for other in suspects if isinstance(other, int))
        self._records = Records([*on_record, *(f.profile_id for f in opponents if f.profile_id)])
        self._look_for_shared_bouts()
        for opponent in (fighter for fighter in everyone if fighter in opponents):
            self._find_in_record_of(opponent)
            if has_names_alone:
                self._find_in_rows_of(opponent)

    def _in_file(self, somebody: _Somebody) -> ImportedFighter | None:
        return self._by_profile.get(somebody) if isinstance(somebody, int) else somebody

    def _note(
        self, fighter: ImportedFighter | None, other: _Somebody | None, *, shares_a_bout: bool = False
    ) -> None:
        """Remember that these may be one person, unless the file itself shows them to be two."""
        if fighter is None or other is None or fighter is other:
            return
        if isinstance(other, ImportedFighter):
            # Of two people of the file, the one asked about is a newcomer, and the later if both are.
            if self._order.get(other, -1) > self._order.get(fighter, -1):
                fighter, other = other, fighter
            other = other.profile_id or other
        namesake = self._in_file(other)
        are_two = namesake and ((fighter.ref and namesake.ref) or namesake in self._opponents[fighter])
        if fighter in self._order and not are_two:
            found = self._found[fighter]
            if other in found or shares_a_bout or len(found) < MOST_CHOICES:
                found[other] = found.get(other, False) or shares_a_bout

    def _find_by_name(self) -> None:
        has_names_alone = not all(fighter.ref for fighter in self._order)
        index: AlikeNames[ImportedFighter] = AlikeNames()
        for fighter in self._order:
            for name in sorted(fighter.names):
                for earlier in index.like(name) if has_names_alone else ():
                    self._note(fighter, earlier)
                index.add(name, fighter)
        for pk, name in _names_on_record():
            for fighter in index.like(name):
                self._note(fighter, pk)
        # The earlier of two spellings is asked about first, so it must be offered what the later could be.
        for found in list(self._found.values()):
            for earlier in [other for other in found if isinstance(other, ImportedFighter)]:
                for pk in [other for other in found if isinstance(other, int)]:
                    self._note(earlier, pk)

    def _look_for_shared_bouts(self) -> None:
        for fighter, found in self._found.items():
            for other in found:
                in_file, rows = self._in_file(other), self._rows[fighter]
                on_record = self._records.of(other) if isinstance(other, int) else {}
                found[other] = bool(
                    pair_off(rows, on_record) or (in_file and pair_off(rows, self._rows[in_file]))
                )

    def _find_in_record_of(self, opponent: ImportedFighter) -> None:
        """Note whom a newcomer's opponent is on record as having fought, where the file names a newcomer."""
        rows, record = dict(self._rows[opponent]), self._records.standing(opponent.profile_id)
        if not record:
            return
        for pair in pair_off(rows, record, lambda pair: pair.is_certain):
            del rows[pair.ours], record[pair.theirs]
        index = BoutIndex(record)
        for row, facts in rows.items():
            for pair in index.pairs_with(row, facts) if row[1] in self._order else ():
                if isinstance(pair.their_facts.opponent, int):
                    self._note(row[1], pair.their_facts.opponent, shares_a_bout=True)

    def _find_in_rows_of(self, opponent: ImportedFighter) -> None:
        """Note two spellings of somebody whose bout with this opponent is told from both sides."""
        rows = self._rows[opponent]
        own = {row: facts for row, facts in rows.items() if not facts.told_by_opponent}
        for pair in pair_off(own, {row: facts for row, facts in rows.items() if facts.told_by_opponent}):
            self._note(pair.ours[1], pair.theirs[1], shares_a_bout=True)

    def ask(self, findings: Findings) -> dict[ImportedFighter, ImportedFighter]:
        """Ask about each newcomer, and return those who prove to be another person of the file."""
        ids = {other for found in self._found.values() for other in found if isinstance(other, int)}
        profiles = {candidate.pk: candidate for candidate in candidates_of(ids)}
        labels = {pk: candidate.label for pk, candidate in profiles.items()}
        same: dict[ImportedFighter, ImportedFighter] = {}
        for fighter in self._order:
            other = _ask_who(fighter, self._found.get(fighter, {}), labels, findings)
            if isinstance(other, int) and other not in self._by_profile:
                fighter.take(profiles[other])
                self._by_profile[other] = fighter
            elif other and (kept := self._in_file(other)):
                same[fighter] = kept = same.get(kept, kept)
                kept.names |= fighter.names
                if fighter.ref and not kept.ref:
                    kept.ref, kept.needs_ref = fighter.ref, bool(kept.profile_id)
        return same


def _ask_who(
    fighter: ImportedFighter, found: dict[_Somebody, bool], labels: dict[int, str], findings: Findings
) -> _Somebody | None:
    offered: dict[str, _Somebody] = {}
    choices = {}
    for other in sorted(found, key=lambda other: not found[other])[:MOST_CHOICES]:
        if isinstance(other, ImportedFighter):
            value = f"as:{other.question_key.partition(':')[2]}"[:90]
            label = _("%(name)s, of line %(line)s") % {"name": other.name, "line": other.line}
        else:
            value, label = str(other), labels.get(other, "")
        if label:
            offered[value], choices[value] = other, label
    if not choices:
        return None
    about = {"name": fighter.name, "other": next(iter(choices.values()))}
    if shares_a_bout := any(found.values()):
        text = _("%(name)s is a new name, but seems to have fought a bout of %(other)s. Who is this?")
    else:
        text = _("%(name)s is a new name, much like that of %(other)s. Who is this?")
    choices[NEW] = _("Someone new")
    answer = findings.ask(fighter.question_key, text % about, choices, fighter.line, required=shares_a_bout)
    if answer:
        fighter.is_not = {other for value, other in offered.items() if value != answer}
    elif not shares_a_bout:
        reason = _(
            "%(name)s is a name much like that of %(other)s. They share no bout, so they are kept apart."
        )
        findings.warn(fighter.line, reason % about)
    return offered.get(answer)


def _names_on_record() -> Iterator[tuple[int, str]]:
    profiles = Profile.objects.current().order_by("pk")
    return chain(
        profiles.values_list("pk", "search_name").iterator(),
        profiles.exclude(native_name="").values_list("pk", "native_name").iterator(),
        RingName.objects.filter(profile__merged_into=None).values_list("profile", "search_name").iterator(),
    )
