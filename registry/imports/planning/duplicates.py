"""Detects which of a file's bouts are duplicates of those on record, and asks where it only suspects so.

Each fighter's side of each row is matched with that fighter's own record, by the rules in
`registry.matching`.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from registry.enums import BoutKind, FightResult, Method, Status
from registry.imports.findings import Findings
from registry.imports.planning.on_record import EntryOnRecord, Record, Records, facts_of_row
from registry.imports.planning.people import NEW, ImportedFighter
from registry.imports.reading.bouts import BoutRow
from registry.matching.one_to_one import BoutIndex, Pair, likeliest, pair_off
from registry.matching.same_bout import BoutFacts

SAME = "same"
MOST_CHOICES = 8
_RowSide = tuple[int, bool]
"""A row's place among the file's bouts, and whether this is its second fighter's side."""
_Pair = Pair[_RowSide, EntryOnRecord]


class EntryMatch(NamedTuple):
    """The entry on one fighter's record that a row tells of."""

    known: EntryOnRecord
    agrees: bool
    is_linked: bool
    """Whether the entry is on an opponent's record too."""
    contested: bool = False
    """Whether another entry, which is verified, gives a different result."""


class DuplicateFinder:
    """Matches the file's bouts with the record, one to one."""

    def __init__(
        self,
        identified_bouts: Sequence[tuple[BoutRow, ImportedFighter, ImportedFighter | None]],
        records: Records,
        findings: Findings,
    ) -> None:
        self._bouts, self._records, self._findings = identified_bouts, records, findings
        self._matches: dict[_RowSide, EntryMatch] = {}
        self._suspects: dict[_RowSide, list[_Pair]] = {}
        self._taken: dict[int, int] = {}
        """The place of the row that each entry has been matched to, by the entry's id."""
        self.separate_from: dict[int, set[int]] = defaultdict(set)
        """The entries that each line's row resembles, and that an answer says it is not."""
        self.has_open_questions = False
        sides: defaultdict[int, list[_RowSide]] = defaultdict(list)
        for index, identified in enumerate(identified_bouts):
            for fighter, is_second in zip(identified[1:], (False, True), strict=True):
                if fighter and fighter.profile_id and records.of(fighter.profile_id):
                    sides[fighter.profile_id].append((index, is_second))
        for profile_id, theirs in sides.items():
            self._match_record({side: self._facts(side) for side in theirs}, records.of(profile_id))
        self._settle_suspects()

    def matches_of(self, index: int) -> list[EntryMatch | None]:
        """Return what each fighter of a bout has on record of it. An opponent who is text has no record."""
        sides = (False, True) if self._bouts[index][2] else (False,)
        return [self._matches.get((index, is_second)) for is_second in sides]

    def _people(self, side: _RowSide) -> tuple[ImportedFighter | None, ImportedFighter | None]:
        first, second = self._bouts[side[0]][1:]
        return (second, first) if side[1] else (first, second)

    def _facts(self, side: _RowSide) -> BoutFacts:
        opponent = self._people(side)[1]
        known = (opponent.identity, opponent.profile_names) if opponent else ()
        return facts_of_row(self._bouts[side[0]][0], *known, from_other_side=side[1])

    def _match_record(self, rows: dict[_RowSide, BoutFacts], record: Record) -> None:
        """Match one fighter's rows with the entries that they certainly are, and note the suspects."""
        standing = {known: facts for known, facts in record.items() if known.stands}
        # What was rejected, revoked or corrected still matches, or importing again would bring it back.
        closed = {known: facts for known, facts in record.items() if not known.stands}
        superseded = {known: facts for known, facts in closed.items() if known.status == Status.SUPERSEDED}
        # An entry that gave way to its twin must not swallow a real rematch of that night.
        sourceless = {known: facts._replace(source=None) for known, facts in superseded.items()}
        for twins in pair_off(sourceless, standing, lambda pair: _is_same(pair) and _is_covered_by(pair)):
            del closed[twins.ours]

        def take(left: Record, wanted: Callable[[_Pair], bool]) -> list[_Pair]:
            pairs = pair_off(rows, left, wanted)
            for pair in pairs:
                del rows[pair.ours], left[pair.theirs]
                self._accept(pair)
            return pairs

        agreeing = take(standing, _is_same) + take(closed, _is_same)
        take(standing, lambda pair: pair.is_certain and _is_one_day(pair))
        waiting = {pair.ours: pair.their_facts for pair in agreeing if pair.theirs.status == Status.PENDING}
        verified = {known: facts for known, facts in standing.items() if known.status == Status.VERIFIED}
        for pair in pair_off(waiting, verified, lambda pair: pair.is_certain and not pair.agrees):
            self._matches[pair.ours] = self._matches[pair.ours]._replace(contested=True)
        refused = {k: facts for k, facts in closed.items() if k.status in (Status.REJECTED, Status.REVOKED)}
        if rows and (standing or refused):
            index = BoutIndex(standing | refused)
            for side, facts in rows.items():
                if pairs := [
                    pair for pair in index.pairs_with(side, facts) if pair.theirs.stands or pair.agrees
                ]:
                    self._suspects[side] = pairs

    def _accept(self, pair: _Pair) -> None:
        self._matches[pair.ours] = EntryMatch(pair.theirs, pair.agrees, pair.their_facts.opponent is not None)
        self._taken[pair.theirs.pk] = pair.ours[0]

    def _settle_suspects(self) -> None:
        """Ask about each row that may be on record, unless its other side has settled it."""
        certain = dict(self._taken)
        suspects = {
            side: [pair for pair in pairs if certain.get(pair.theirs.pk, side[0]) == side[0]]
            for side, pairs in sorted(self._suspects.items())
        }
        guesses = {
            pair.ours: pair for pair in likeliest(pair for pairs in suspects.values() for pair in pairs)
        }
        for side, pairs in suspects.items():
            # An entry that is on both fighters' records is settled once for the two.
            if settled := next((p for p in pairs if self._taken.get(p.theirs.pk) == side[0]), None):
                self._accept(settled)
                continue
            opponent = self._people(side)[1]
            offered_before = (
                {pair.theirs.pk for pair in suspects.get((side[0], False), ())} if side[1] else ()
            )
            pairs = [pair for pair in pairs if pair.theirs.pk not in offered_before]
            denied = [pair for pair in pairs if opponent and pair.their_facts.opponent in opponent.is_not]
            self.separate_from[self._bouts[side[0]][0].line].update(pair.theirs.pk for pair in denied)
            if pairs := [pair for pair in pairs if pair not in denied]:
                self._ask(side, pairs[:MOST_CHOICES], guesses.get(side))

    def _ask(self, side: _RowSide, pairs: list[_Pair], guess: _Pair | None) -> None:
        findings, bout = self._findings, self._bouts[side[0]][0]
        fighter, opponent = self._people(side)
        asked = (findings.questions.get(person.question_key) for person in (fighter, opponent) if person)
        if any(question and question.required and not question.answer for question in asked):
            # Saying who the people are comes first, and usually settles this too.
            self.has_open_questions = True
            return
        for_all = findings.ask(
            "same_bouts",
            _("Some rows may be bouts that are on record. What are those that have no answer of their own?"),
            {SAME: _("Each is the likeliest bout on record"), NEW: _("They are other bouts")},
            required=False,
        )
        offered = {str(pair.theirs.pk): pair for pair in pairs}
        choices = {value: _describe(pair.their_facts) for value, pair in offered.items()}
        text = _(
            "Line %(line)d may be on the record of %(name)s already. It says: %(bout)s. Which bout is it?"
        )
        about = {"line": bout.line, "name": fighter and fighter.name, "bout": _describe(pairs[0].our_facts)}
        key = f"same_bout:{bout.line}:opponent" if side[1] else f"same_bout:{bout.line}"
        choices[NEW] = _("Another bout")
        answer = findings.ask(key, text % about, choices, bout.line, required=not for_all)
        if not answer and for_all == SAME and guess and guess.theirs.pk not in self._taken:
            self._accept(guess)
        elif not (answer or for_all):
            self.has_open_questions = True
        elif answer not in offered:
            self.separate_from[bout.line].update(pair.theirs.pk for pair in pairs)
        elif (other := self._taken.get(int(answer))) is None:
            self._accept(offered[answer])
        else:
            reason = _("Lines %(first)d and %(second)d cannot both be the same bout on record.")
            findings.refuse(bout.line, reason % {"first": self._bouts[other][0].line, "second": bout.line})


def _is_same(pair: Pair[_RowSide, EntryOnRecord] | Pair[EntryOnRecord, EntryOnRecord]) -> bool:
    return pair.is_certain and pair.agrees


def _is_covered_by(pair: Pair[EntryOnRecord, EntryOnRecord]) -> bool:
    """Say whether every row that is certainly the first entry is certainly the second too."""
    old, new = pair.our_facts, pair.their_facts
    return old.date == new.date and old.date.day is not None and set(old.names) <= set(new.names)


def _is_one_day(pair: _Pair) -> bool:
    return pair.our_facts.date.day is not None and pair.our_facts.date == pair.their_facts.date


def _describe(facts: BoutFacts) -> str:
    outcome = FightResult(facts.result) if facts.kind == BoutKind.CONTEST else BoutKind(facts.kind)
    method = Method(facts.method).label if facts.method else ""
    parts = (facts.date, outcome.label, facts.opponent_name or _("Unknown opponent"), method, facts.event)
    return ", ".join(str(part) for part in parts if part)
