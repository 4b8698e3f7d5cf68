"""Plans an import by comparing a file's bouts with those on record. Planning writes nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from more_itertools import chunked

from accounts.models import User
from games.trading.enums import Discipline
from registry.careers.dates import PartialDate
from registry.enums import BoutClass, BoutKind, FightResult, Status
from registry.imports.findings import Findings, Options, quoted
from registry.imports.planning.believability import check_believable
from registry.imports.planning.both_sides import count_repeats, join_both_sides
from registry.imports.planning.duplicates import DuplicateFinder, EntryMatch
from registry.imports.planning.on_record import EntryOnRecord, Records
from registry.imports.planning.people import ImportedFighter, fighters_in, find_subject, subject_in
from registry.imports.planning.shared_ids import without_shared_ids
from registry.imports.planning.similar_names import settle_lookalikes, settle_subject
from registry.imports.reading.bouts import NOBODY, BoutRow
from registry.imports.reading.records_file import RecordsFile
from registry.imports.reading.rows import report_unreadable
from registry.imports.reading.titles import titles_won
from registry.matching.people import IDS_A_QUERY
from registry.models import Batch, Profile, RecordEntry, Title
from registry.models.search_columns import search_key
from registry.services.access import own_profile_ids


class IdentifiedBout(NamedTuple):
    """A bout of the file, with the fighters that its names were found to be."""

    bout: BoutRow
    fighter: ImportedFighter
    opponent: ImportedFighter | None
    """The opponent is None where they stay a name with no profile."""

    def sides(self) -> Iterator["IdentifiedBout"]:
        """Yield the bout as each fighter with a profile would tell it."""
        yield self
        if self.opponent:
            yield IdentifiedBout(self.bout.from_the_other_side(), self.opponent, self.fighter)


class Addition(NamedTuple):
    """A record entry that the import will write."""

    identified: IdentifiedBout
    may_be_verified: bool
    is_new: bool = False
    """Whether it is a new bout, rather than another account of one that is on record."""
    disagrees: bool = False
    """Whether it gives another result for a bout that is on record."""
    corrects: int | None = None
    """The id of the verified entry that it disagrees with."""
    is_rematch: bool = False
    """The opponent's account of a bout that night is another row's, so this must not be joined to it."""


class TitleProposal(NamedTuple):
    """A title that a bout's notes say was won."""

    identified: IdentifiedBout
    name: str
    entry_id: int | None


@dataclass
class Plan:
    """Everything that importing a file would write, and what must be said or asked first."""

    reading: RecordsFile
    findings: Findings
    published_before: set[int]
    last_entry_before: int
    """This and `published_before` say what was on record when the plan was made."""
    identified_bouts: list[IdentifiedBout] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    waiting: dict[int, int] = field(default_factory=dict)
    """Entries on record that the file vouches for, each with its line."""
    titles: list[TitleProposal] = field(default_factory=list)
    separate_from: dict[int, set[int]] = field(default_factory=dict)
    """The entries on record that each line's row resembles, and that an answer says it is not."""

    @property
    def added(self) -> int:
        return sum(addition.is_new for addition in self.additions)

    @property
    def fighters(self) -> list[ImportedFighter]:
        return list(dict.fromkeys(f for identified in self.identified_bouts for f in identified[1:] if f))


def make_plan(
    reading: RecordsFile, options: Options, verifier: User | None, *, dry_run: bool = False
) -> Plan:
    """Work out what importing these rows would add, and what must be asked first."""
    plan = Plan(
        reading,
        reading.findings.copy(),
        set(Batch.objects.filter(status=Batch.Status.PUBLISHED).values_list("pk", flat=True)),
        RecordEntry.objects.order_by("pk").values_list("pk", flat=True).last() or 0,
    )
    if not reading.bouts:
        return plan
    is_career = reading.is_career or bool(options.fighter)
    identified_bouts = _career(plan, options) if is_career else _results_table(plan)
    plan.identified_bouts = _with_defaults(
        plan, identified_bouts, options, is_career=is_career, dry_run=dry_run
    )
    own = own_profile_ids(verifier) if verifier else set()
    if is_career and identified_bouts and identified_bouts[0].fighter.profile_id in own:
        plan.findings.refuse(None, _("Nobody verifies their own career. Import it unverified."))
    records = Records(fighter.profile_id for fighter in plan.fighters if fighter.profile_id)
    finder = DuplicateFinder(plan.identified_bouts, records, plan.findings)
    for index, identified in enumerate(plan.identified_bouts):
        is_own = any(fighter and fighter.profile_id in own for fighter in identified[1:])
        if is_own and not is_career:
            plan.findings.warn(
                identified.bout.line, _("This is the reviewer's own bout, so it is left to another.")
            )
        _settle(plan, identified, finder.matches_of(index), vouched=verifier is not None and not is_own)
    plan.separate_from = finder.separate_from
    _mark_rematches(plan, finder)
    plan.titles = _not_on_record(plan.titles)
    if not finder.has_open_questions:
        check_believable(_new_bouts_by_fighter(plan), records, plan.findings)
    return plan


def _career(plan: Plan, options: Options) -> list[IdentifiedBout]:
    """Return the bouts of one fighter, whose opponents stay names with no profiles."""
    bouts, findings = plan.reading.bouts, plan.findings
    if not options.fighter:
        findings.refuse(None, _("This is one fighter's career, and it does not say whose. Name the fighter."))
    subject = (find_subject(options.fighter, findings) if options.fighter else None) or ImportedFighter("")
    if subject.name and not plan.reading.is_career:
        bouts = _career_within(plan, subject)
    bouts = count_repeats(bouts, lambda person: person.ref or search_key(person.name), findings)
    if subject.name:
        subject = settle_subject(subject, bouts, findings)
    return [IdentifiedBout(bout, subject, None) for bout in bouts]


def _career_within(plan: Plan, subject: ImportedFighter) -> list[BoutRow]:
    """Return the subject's own rows of a results table, each told from their side."""
    findings = plan.findings
    bouts, rows = without_shared_ids(plan.reading.bouts, findings), []
    own = subject_in(bouts, subject, findings)
    not_theirs = _("%(name)s did not fight in this bout.") % {"name": subject.name}
    not_named = _("This row leaves a name blank, and does not name %(name)s.") % {"name": subject.name}
    for bout in bouts:
        if bout.fighter in own and bout.opponent in own:
            _report_one_name(findings, bout)
        elif bout.fighter in own or bout.opponent in own:
            rows.append(bout)
        else:
            findings.skip(bout.line, not_theirs if bout.fighter.name and bout.opponent.name else not_named)
    # The subject's opponents stay text, so all are one group, within which their names are compared.
    rows = join_both_sides(rows, lambda person: person in own, plan.reading, findings, by_name=True)
    return [
        (bout if bout.fighter in own else bout.from_the_other_side())._replace(fighter=NOBODY)
        for bout in rows
    ]


def _results_table(plan: Plan) -> list[IdentifiedBout]:
    """Return the bouts of a table of many fighters, with both sides of each identified."""
    findings = plan.findings
    bouts = without_shared_ids(plan.reading.bouts, findings)
    fighters = settle_lookalikes(fighters_in(bouts, findings), bouts, findings)
    rows = []
    for bout in bouts:
        bout = bout if bout.fighter.name else bout.from_the_other_side()
        fighter, opponent = fighters.get(bout.fighter), fighters.get(bout.opponent)
        if fighter is None or (bout.opponent.name and opponent is None):
            name = bout.opponent.name if fighter else bout.fighter.name
            reason = _("The file has several people named %(name)s. Give this one's id.") % {"name": name}
            report_unreadable(findings, bout.line, reason if name else _("The row names neither fighter."))
        elif opponent and opponent.identity == fighter.identity:
            _report_one_name(findings, bout)
        else:
            rows.append(bout)
    identities = {person: fighter.identity for person, fighter in fighters.items()}
    rows = count_repeats(
        join_both_sides(rows, identities.get, plan.reading, findings), identities.get, findings
    )
    return [IdentifiedBout(bout, fighters[bout.fighter], fighters.get(bout.opponent)) for bout in rows]


def _report_one_name(findings: Findings, bout: BoutRow) -> None:
    names = {"one": quoted(bout.fighter.name), "other": quoted(bout.opponent.name)}
    if search_key(bout.fighter.name) == search_key(bout.opponent.name):
        reason = _(
            "This row has one name on both sides, %(one)s and %(other)s: accents and capitals do not tell "
            "people apart. Correct the name, or give namesakes ids."
        )
    else:
        reason = _("%(one)s and %(other)s are one person, who would be on both sides of this bout.")
    report_unreadable(findings, bout.line, reason % names)


def _new_bouts_by_fighter(plan: Plan) -> dict[ImportedFighter, list[BoutRow]]:
    """Return the bouts that each person's record would gain."""
    gained = defaultdict(list)
    for addition in plan.additions:
        bout, *both = addition.identified
        for fighter in filter(None, () if addition.disagrees else both):
            gained[fighter].append(bout)
    return gained


def _with_defaults(
    plan: Plan, identified_bouts: list[IdentifiedBout], options: Options, *, is_career: bool, dry_run: bool
) -> list[IdentifiedBout]:
    """Return the bouts with a discipline and a class each, and ask if nothing gives the discipline."""
    discipline = options.discipline or plan.reading.title_discipline
    if not discipline and is_career and identified_bouts:
        subject = Profile.objects.filter(pk=identified_bouts[0].fighter.profile_id or 0).first()
        discipline = subject.discipline if subject else ""
    if not discipline and not all(identified.bout.discipline for identified in identified_bouts):
        question = _("The file does not say which discipline these bouts are. Which is it?")
        choices = dict(Discipline.choices())
        discipline = plan.findings.ask("discipline", question, choices, required=not dry_run)
        if dry_run and not discipline:
            plan.findings.warn(
                None, _("The file does not give the discipline, which the import itself will need.")
            )
    bout_class = options.bout_class or BoutClass.PRO
    return [
        IdentifiedBout(
            bout._replace(discipline=bout.discipline or discipline, bout_class=bout.bout_class or bout_class),
            fighter,
            opponent,
        )
        for bout, fighter, opponent in identified_bouts
    ]


def _settle(
    plan: Plan, identified: IdentifiedBout, matches: list[EntryMatch | None], *, vouched: bool
) -> None:
    """Decide what one bout of the file does, given what each of its fighters has on record."""
    bout, found = identified.bout, [match for match in matches if match]
    if not found:
        plan.additions.append(Addition(identified, vouched, is_new=True))
        plan.titles += _proposals(identified, None)
        return
    sides = list(zip(identified.sides(), matches, strict=True))
    if not all(match.agrees and not match.contested and not _is_correction(match) for match in found):
        plan.findings.warn(
            bout.line, _("This bout is on record with another result. A reviewer will see both.")
        )
        if not any(match.agrees for match in found):
            side, known = next((side, match.known) for side, match in sides if match)
            corrects = known.pk if known.status == Status.VERIFIED else None
            plan.additions.append(Addition(side, False, disagrees=True, corrects=corrects))
        return
    for side in (side for side, match in sides if not match):
        if found[0].is_linked:
            reason = _(
                "This bout is on record with another profile than that of %(name)s, who is not given it. "
                "A reviewer can merge the two if they are one person."
            )
            plan.findings.warn(bout.line, reason % {"name": side.fighter.name})
        else:
            # Only one of the two has it, so the other gets an entry too. Verifying joins them.
            plan.additions.append(Addition(side._replace(opponent=None), vouched))
    for known in {match.known.pk: match.known for match in found}.values():
        if known.status == Status.REJECTED:
            plan.findings.warn(bout.line, _("This bout was rejected by a reviewer, and stays so."))
        elif known.status == Status.REVOKED:
            plan.findings.warn(bout.line, _("This bout was revoked by a reviewer, and stays so."))
        elif vouched and known.status == Status.PENDING:
            _vouch_for(plan, bout, known)
    if matches[0] and matches[0].known.stands:
        plan.titles += _proposals(identified, matches[0].known.pk)


def _mark_rematches(plan: Plan, finder: DuplicateFinder) -> None:
    """Mark each new bout whose opponent's own entry of that night was matched to another row."""
    told: defaultdict[tuple[ImportedFighter, str], set[PartialDate]] = defaultdict(set)
    for index, (bout, fighter, opponent) in enumerate(plan.identified_bouts):
        if opponent is None and (match := finder.matches_of(index)[0]) and match.known.is_opponents:
            told[fighter, search_key(bout.opponent.name)].add(bout.date)
    for index, addition in enumerate(plan.additions if told else ()):
        bout, fighter = addition.identified[:2]
        if addition.is_new and any(map(bout.date.overlaps, told[fighter, search_key(bout.opponent.name)])):
            plan.additions[index] = addition._replace(is_rematch=True)


def _is_correction(match: EntryMatch) -> bool:
    return match.known.is_edit and match.known.status == Status.PENDING


def _vouch_for(plan: Plan, bout: BoutRow, known: EntryOnRecord) -> None:
    """Have a waiting entry verified, unless it gives another kind, discipline, class or method."""
    ours = (bout.kind, bout.discipline, bout.bout_class, bout.method)
    if all(mine == theirs for mine, theirs in zip(ours, known.facts, strict=True) if mine and theirs):
        plan.waiting[known.pk] = bout.line
    else:
        reason = _(
            "This bout is waiting for review with another method, class or discipline, so it is not verified."
        )
        plan.findings.warn(bout.line, reason)


def _proposals(identified: IdentifiedBout, entry_id: int | None) -> list[TitleProposal]:
    won = identified.bout.result == FightResult.WIN and identified.bout.kind == BoutKind.CONTEST
    names = titles_won(identified.bout.notes) if won else []
    return [TitleProposal(identified, name, entry_id) for name in names]


def _not_on_record(proposals: list[TitleProposal]) -> list[TitleProposal]:
    """Return the proposals whose fighter has no title of that name and year yet."""
    keys = [
        (fighter.profile_id or 0, bout.date.year, search_key(name))
        for (bout, fighter, _opponent), name, _entry in proposals
    ]
    held: set[tuple[int, int, str]] = set()
    for ids in chunked({key[0] for key in keys}, IDS_A_QUERY):
        titles = Title.objects.live().filter(profile__in=ids).values_list("profile", "year", "name")
        held |= {(pk, year, search_key(name)) for pk, year, name in titles}
    return [proposal for proposal, key in zip(proposals, keys, strict=True) if key not in held]
