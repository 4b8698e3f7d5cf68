"""Finds the rows of one file that tell a bout a second time: from the other side, or by repeating it."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from registry.enums import FightResult
from registry.imports.findings import SKIP, Findings
from registry.imports.planning.on_record import facts_of_row
from registry.imports.reading.bouts import BoutRow, Person
from registry.imports.reading.columns import Column
from registry.imports.reading.records_file import RecordsFile
from registry.matching.one_to_one import Pair, pair_off
from registry.matching.same_bout import BoutFacts, details_differ, likeness, opponents_alike

ONE, TWO = "one", "two"
_FIRST, _SECOND = "first", "second"
_FEWEST_TO_SHOW_A_HABIT = 10
_MOST_REPEATS_BY_CHANCE = 2
_DETAILS = ("method", "method_text", "round", "time", "event", "location", "discipline", "bout_class")
Identity = Callable[[Person], Hashable]
_Rows = Pair[BoutRow, BoutRow]


def join_both_sides(
    bouts: list[BoutRow],
    identity: Identity,
    reading: RecordsFile,
    findings: Findings,
    *,
    by_name: bool = False,
) -> list[BoutRow]:
    """Return the bouts with one row for each that the file tells from both sides.

    `identity` is equal for two names of one person. With `by_name` it is true of one person alone,
    whose opponents are compared by their names.
    """
    pairs = _mirrored(bouts, identity, by_name=by_name)
    if not pairs:
        return bouts
    joiner = _RowJoiner(pairs, len(bouts), reading, findings)
    for pair in sorted(pairs, key=lambda pair: min(pair.ours.line, pair.theirs.line)):
        joiner.settle(pair)
    joiner.report()
    return [kept for bout in bouts if (kept := joiner.changed.get(bout.line, bout))]


def _mirrored(bouts: list[BoutRow], identity: Identity, *, by_name: bool) -> list[_Rows]:
    """Return the pairs of rows that swap the same two names and may be one bout."""
    meetings: defaultdict[tuple[Hashable, Hashable], list[BoutRow]] = defaultdict(list)
    for bout in bouts:
        if bout.fighter.name and bout.opponent.name:
            meetings[identity(bout.fighter), identity(bout.opponent)].append(bout)

    def facts(bout: BoutRow, *, from_other_side: bool) -> BoutFacts:
        opponent = bout.fighter if from_other_side else bout.opponent
        who = (opponent.ref or None) if by_name else identity(opponent)
        # With no source, every resemblance is found. What it means within this file is decided below.
        return facts_of_row(bout, who, from_other_side=from_other_side)._replace(source=None)

    pairs = []
    for first, second in [(True, False)] if by_name else list(meetings):
        if (theirs := meetings.pop((second, first), None)) and (ours := meetings.pop((first, second), None)):
            pairs += pair_off(
                {bout: facts(bout, from_other_side=False) for bout in ours},
                {bout: facts(bout, from_other_side=True) for bout in theirs},
                lambda pair: opponents_alike(pair.our_facts, pair.their_facts),
            )
    return pairs


def _agree(pair: _Rows) -> bool:
    return pair.agrees and pair.ours.kind == pair.theirs.kind


def _is_one_day(pair: _Rows) -> bool:
    return pair.ours.date.day is not None and pair.ours.date == pair.theirs.date


def _is_exact(pair: _Rows) -> bool:
    """Return whether the two rows are certainly one bout and differ in no detail."""
    return pair.is_certain and not details_differ(pair.our_facts, pair.their_facts)


class _RowJoiner:
    """Joins, keeps apart or asks about each pair of rows that swap their names."""

    def __init__(self, pairs: list[_Rows], rows: int, reading: RecordsFile, findings: Findings) -> None:
        self._findings = findings
        self.changed: dict[int, BoutRow | None] = {}
        """What each line's row has become, or None where it is left out."""
        self._joined: list[tuple[int, int]] = []
        agreeing = [pair for pair in pairs if _agree(pair) and _is_exact(pair)]
        # Otherwise swapped names within a month or a year may as well be a rematch with the corners changed.
        self._tells_both_sides = any(map(_is_one_day, agreeing)) or 4 * len(agreeing) >= rows
        self._names_winner_first = any(use.meaning == Column.LOSER for use in reading.columns) or (
            len(reading.bouts) >= _FEWEST_TO_SHOW_A_HABIT
            and all(bout.result != FightResult.LOSS for bout in reading.bouts)
        )

    def settle(self, pair: _Rows) -> None:
        """Decide whether two rows with their names swapped are one bout."""
        first, second = sorted((pair.ours, pair.theirs), key=lambda bout: bout.line)
        both_lose = first.result == second.result == FightResult.LOSS
        has_days = bool(first.date.day and second.date.day)
        if not _agree(pair):
            if _is_one_day(pair) and _is_exact(pair) and not self._names_winner_first:
                self._settle_contradiction(first, second, both_lose=both_lose)
            elif self._tells_both_sides or (_is_one_day(pair) and (both_lose or _is_exact(pair))):
                self._settle_contradiction(first, second, may_be_rematch=True)
        elif _is_exact(pair) and (_is_one_day(pair) or self._tells_both_sides):
            self._join(first, second)
        elif self._tells_both_sides or not details_differ(pair.our_facts, pair.their_facts):
            self._ask(first, second, required=True)
        elif has_days:
            self._ask(first, second, required=False)

    def _join(self, first: BoutRow, second: BoutRow) -> None:
        # Notes speak for the row's own fighter, and it is the winner's that may claim a title.
        kept, spare = (
            (second, first) if second.result == FightResult.WIN and second.notes else (first, second)
        )
        blanks = {name: getattr(spare, name) for name in _DETAILS if not getattr(kept, name)}
        date = max(kept.date, spare.date, key=lambda date: (bool(date.day), bool(date.month)))
        self.changed |= {kept.line: kept._replace(date=date, **blanks), spare.line: None}
        self._findings.join(spare.line, kept.line)
        self._joined.append((first.line, second.line))

    def _ask(self, first: BoutRow, second: BoutRow, *, required: bool) -> None:
        about, key = _about(first, second), f"both_sides:{second.line}"
        choices = {ONE: _("One bout"), TWO: _("Two bouts")}
        text = _(
            "Some rows may tell one bout from its two sides. What are those that have no answer of their own?"
        )
        for_all = self._findings.ask("both_sides", text, choices, required=False) if required else ""
        text = _(
            "Lines %(first)d and %(second)d may tell one bout of %(fighter)s and %(opponent)s from its two "
            "sides, but differ in some detail or give no day. Are they one bout or two?"
        )
        answer = self._findings.ask(
            key, text % about, choices, second.line, required=required and not for_all
        )
        if (answer or for_all) == ONE:
            self._join(first, second)
        elif not (answer or required):
            self._warn_of_rematch(first, second)

    def _warn_of_rematch(self, first: BoutRow, second: BoutRow) -> None:
        reason = _(
            "Lines %(first)d and %(second)d both have %(fighter)s and %(opponent)s meet at about the same "
            "time. They differ, so they count as two bouts."
        )
        self._findings.warn(second.line, reason % _about(first, second))

    def _settle_contradiction(
        self, first: BoutRow, second: BoutRow, *, both_lose: bool = False, may_be_rematch: bool = False
    ) -> None:
        about = _about(first, second)
        situation = (
            _("Lines %(first)d and %(second)d give different results for %(fighter)s against %(opponent)s.")
            % about
        )
        choices = {
            _FIRST: _("Line %(first)d is right") % about,
            _SECOND: _("Line %(second)d is right") % about,
            FightResult.NO_CONTEST.value: _("Nobody won: it is one no contest"),
            TWO: _("Both are right: they are two bouts"),
            SKIP: _("Leave both rows out"),
        }
        text = f"{situation} {_('What happened?')}"
        answer = self._findings.ask(f"both_sides:{second.line}", text, choices, second.line, required=False)
        if not answer and may_be_rematch:
            self._warn_of_rematch(first, second)
        elif not answer and both_lose:
            reason = _(
                "Lines %(first)d and %(second)d say that both fighters lost, so they are one no contest."
            )
            self._findings.warn(first.line, reason % about)
            answer = FightResult.NO_CONTEST
        elif not answer:
            self._findings.warn(
                first.line, f"{situation} {_('Both are left out until you say which is right.')}"
            )
            answer = SKIP
        if answer == SKIP:
            for bout in (first, second):
                self.changed[bout.line] = None
                self._findings.skip(bout.line, situation)
        elif answer and answer != TWO:
            kept, spare = (second, first) if answer == _SECOND else (first, second)
            self.changed[kept.line] = kept.with_no_winner() if answer == FightResult.NO_CONTEST else kept
            self.changed[spare.line] = None
            self._findings.join(spare.line, kept.line)

    def report(self) -> None:
        """Warn once, with a count, of the rows that were joined."""
        if self._joined:
            count, (first, second) = len(self._joined), self._joined[0]
            reason = ngettext(
                "%(count)s row tells a bout a second time, from the other side: line %(second)d is "
                "the bout of line %(first)d, and they count once.",
                "%(count)s rows tell a bout a second time, from the other side, as line %(second)d "
                "does that of line %(first)d. Each such bout counts once.",
                count,
            )
            self._findings.warn(None, reason % {"count": f"{count:,}", "first": first, "second": second})


def _about(first: BoutRow, second: BoutRow) -> dict[str, object]:
    return {
        "first": first.line,
        "second": second.line,
        "fighter": first.fighter.name,
        "opponent": first.opponent.name,
    }


def count_repeats(bouts: list[BoutRow], identity: Identity, findings: Findings) -> list[BoutRow]:
    """Return the bouts, having reported the rows that repeat an earlier one.

    Two people can meet twice in a night, so a repeat counts. Several suggest a table pasted twice, and ask.
    """
    earliest: dict[Hashable, BoutRow] = {}
    repeats: dict[int, int] = {}
    for bout in bouts:
        if bout.date.day and bout.opponent.name:
            key = identity(bout.fighter), identity(bout.opponent), bout.date, bout.result, bout.kind
            first = earliest.setdefault(key, bout)
            if first is not bout and likeness(facts_of_row(first, key), facts_of_row(bout, key)):
                repeats[bout.line] = first.line
    if not repeats:
        return bouts
    line, first_line = next(iter(repeats.items()))
    situation = ngettext(
        "%(count)s row repeats an earlier one: line %(line)d tells the same as line %(first)d.",
        "%(count)s rows repeat an earlier one, as line %(line)d tells the same as line %(first)d.",
        len(repeats),
    ) % {"count": f"{len(repeats):,}", "line": line, "first": first_line}
    choices = {ONE: _("Count such rows once"), TWO: _("They are rematches: count each")}
    required = len(repeats) > _MOST_REPEATS_BY_CHANCE
    answer = findings.ask(
        "repeated_rows", f"{situation} {_('How do they count?')}", choices, line, required=required
    )
    if not (answer or required):
        findings.warn(line, f"{situation} {_('Each counts, as a rematch that night.')}")
    if answer != ONE:
        return bouts
    for line, first_line in repeats.items():
        findings.join(line, first_line)
    return [bout for bout in bouts if bout.line not in repeats]
