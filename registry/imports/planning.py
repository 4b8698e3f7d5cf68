"""What an import would do: its bouts, set against those on record. Planning writes nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from accounts.models import User
from games.trading.words import Discipline
from registry.dates import PartialDate
from registry.imports.bouts import Bout
from registry.imports.findings import Findings, Options
from registry.imports.matching import Account, match_agreeing, match_whatever_the_result
from registry.imports.on_record import Known, Records, chunks
from registry.imports.people import Fighter, career_within, fighters_in, find_subject
from registry.imports.reading import Reading
from registry.imports.rows import report_unreadable
from registry.imports.titles import titles_won
from registry.models import Batch, Profile, RecordEntry, Title
from registry.models.folding import search_key
from registry.services.access import own_profile_ids
from registry.words import BoutClass, BoutKind, Result, Status


class Meeting(NamedTuple):
    """A bout of the file, with its people."""

    bout: Bout
    fighter: Fighter
    opponent: Fighter | None
    """None where the opponent stays text."""

    def sides(self) -> Iterator["Meeting"]:
        yield self
        if self.opponent:
            yield Meeting(self.bout.from_the_other_side(), self.opponent, self.fighter)


class Addition(NamedTuple):
    meeting: Meeting
    may_be_verified: bool
    is_new: bool = False
    """Or else another account of a bout that is on record."""
    corrects: int | None = None
    """The verified entry that it disagrees with."""
    is_rematch: bool = False
    """The opponent's account of a bout that night is another row's, so this must not be joined to it."""


class Proposal(NamedTuple):
    """A title that a bout's notes say was won."""

    meeting: Meeting
    name: str
    entry_id: int | None


@dataclass
class Plan:
    reading: Reading
    findings: Findings
    published_before: set[int]
    last_entry_before: int
    """These two say what was on record when the plan was made."""
    meetings: list[Meeting] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    waiting: dict[int, int] = field(default_factory=dict)
    """Entries on record that the file vouches for, each with its line."""
    titles: list[Proposal] = field(default_factory=list)

    @property
    def added(self) -> int:
        return sum(addition.is_new for addition in self.additions)

    @property
    def fighters(self) -> list[Fighter]:
        return list(dict.fromkeys(f for _, *both in self.meetings for f in both if f))


class _Match(NamedTuple):
    known: Known
    agrees: bool
    contested: bool = False
    """Another entry, which is verified, gives a different result."""


def make_plan(reading: Reading, options: Options, verifier: User | None, *, dry_run: bool = False) -> Plan:
    found = reading.findings
    lists = {name: list(getattr(found, name)) for name in ("skipped", "warnings", "errors")}
    plan = Plan(
        reading,
        Findings(found.answers, **lists, questions=dict(found.questions)),
        set(Batch.objects.filter(status=Batch.Status.PUBLISHED).values_list("pk", flat=True)),
        RecordEntry.objects.order_by("pk").values_list("pk", flat=True).last() or 0,
    )
    if not reading.bouts:
        return plan
    is_career = reading.is_career or bool(options.fighter)
    meetings = _career(plan, options) if is_career else _results_table(plan)
    plan.meetings = _with_defaults(plan, meetings, options, is_career=is_career, dry_run=dry_run)
    own = own_profile_ids(verifier) if verifier else set()
    if is_career and meetings and meetings[0].fighter.profile_id in own:
        plan.findings.refuse(None, "Nobody verifies their own career. Import it unverified.")
    matches = _match(plan.meetings)
    for index, meeting in enumerate(plan.meetings):
        is_own = any(fighter and fighter.profile_id in own for fighter in meeting[1:])
        if is_own and not is_career:
            plan.findings.warn(
                meeting.bout.line, "This is the reviewer's own bout, so it is left to another."
            )
        theirs = [matches.get(2 * index + side) for side in range(2 if meeting.opponent else 1)]
        _settle(plan, meeting, theirs, vouched=verifier is not None and not is_own)
    _mark_rematches(plan, matches)
    plan.titles = _not_on_record(plan.titles)
    return plan


def _career(plan: Plan, options: Options) -> list[Meeting]:
    bouts, findings = plan.reading.bouts, plan.findings
    if not options.fighter:
        findings.refuse(None, "This is one fighter's career, and it does not say whose. Name the fighter.")
    subject = (find_subject(options.fighter, findings) if options.fighter else None) or Fighter("")
    if subject.name and not plan.reading.is_career:
        bouts = career_within(bouts, subject, findings)
    return [Meeting(bout, subject, None) for bout in bouts]


def _results_table(plan: Plan) -> list[Meeting]:
    fighters = fighters_in(plan.reading.bouts, plan.findings)
    meetings = []
    for bout in plan.reading.bouts:
        bout = bout if bout.fighter.name else bout.from_the_other_side()
        fighter, opponent = fighters.get(bout.fighter), fighters.get(bout.opponent)
        if fighter is None or (bout.opponent.name and opponent is None):
            name = bout.opponent.name if fighter else bout.fighter.name
            reason = f"The file has several people named {name}. Give this one's id."
            report_unreadable(plan.findings, bout.line, reason if name else "The row names neither fighter.")
        elif opponent and (opponent is fighter or opponent.profile_id == (fighter.profile_id or 0)):
            report_unreadable(
                plan.findings, bout.line, f"{fighter.name} is on both sides. Namesakes need ids."
            )
        else:
            meetings.append(Meeting(bout, fighter, opponent))
    return meetings


def _with_defaults(
    plan: Plan, meetings: list[Meeting], options: Options, *, is_career: bool, dry_run: bool
) -> list[Meeting]:
    discipline = options.discipline or plan.reading.title_discipline
    if not discipline and is_career and meetings:
        subject = Profile.objects.filter(pk=meetings[0].fighter.profile_id or 0).first()
        discipline = subject.discipline if subject else ""
    if not discipline and not all(meeting.bout.discipline for meeting in meetings):
        question = "The file does not say which discipline these bouts are. Which is it?"
        choices = dict(Discipline.choices())
        discipline = plan.findings.ask("discipline", question, choices, required=not dry_run)
        if dry_run and not discipline:
            plan.findings.warn(
                None, "The file does not give the discipline, which the import itself will need."
            )
    bout_class = options.bout_class or BoutClass.PRO
    return [
        Meeting(
            bout._replace(discipline=bout.discipline or discipline, bout_class=bout.bout_class or bout_class),
            fighter,
            opponent,
        )
        for bout, fighter, opponent in meetings
    ]


def _match(meetings: list[Meeting]) -> dict[int, _Match]:
    """Each fighter's side of each bout is matched with their own record. Side s of bout i is 2i + s."""
    records = Records(f.profile_id for _, *both in meetings for f in both if f and f.profile_id)
    for meeting in meetings:
        for bout, fighter, opponent in meeting.sides():
            if fighter.profile_id and opponent and opponent.profile_name:
                records.also_called(fighter.profile_id, bout.opponent.name, opponent.profile_name)
    new = {
        2 * index + side: records.account_of(fighter.profile_id, bout)
        for index, meeting in enumerate(meetings)
        for side, (bout, fighter, _) in enumerate(meeting.sides())
        if fighter.profile_id
    }
    accounts = records.accounts()
    standing = {known: account for known, account in accounts.items() if known.stands}
    # What was rejected, revoked or corrected still matches, or importing again would bring it back.
    closed = {known: account for known, account in accounts.items() if not known.stands}
    agreeing = match_agreeing(new, standing) | match_agreeing(new, closed)
    disagreeing = match_whatever_the_result(new, standing)
    contested = _contested({side: accounts[known] for side, known in agreeing.items()}, agreeing, standing)
    return {side: _Match(known, True, side in contested) for side, known in agreeing.items()} | {
        side: _Match(known, False) for side, known in disagreeing.items()
    }


def _contested(matched: dict[int, Account], known: dict[int, Known], left: dict[Known, Account]) -> set[int]:
    waiting = {side: account for side, account in matched.items() if known[side].status == Status.PENDING}
    verified = {other: account for other, account in left.items() if other.status == Status.VERIFIED}
    rivals = match_whatever_the_result(waiting, dict(verified))
    return {side for side, other in rivals.items() if verified[other].result != matched[side].result}


def _settle(plan: Plan, meeting: Meeting, matches: list[_Match | None], *, vouched: bool) -> None:
    """Decide what one bout of the file does, given what each of its fighters has on record."""
    bout, found = meeting.bout, [match for match in matches if match]
    if not found:
        plan.additions.append(Addition(meeting, vouched, is_new=True))
        plan.titles += _proposals(meeting, None)
        return
    sides = list(zip(meeting.sides(), matches, strict=True))
    if not all(match.agrees and not match.contested and not _is_correction(match) for match in found):
        plan.findings.warn(bout.line, "This bout is on record with another result. A reviewer will see both.")
        if not any(match.agrees for match in found):
            side, known = next((side, match.known) for side, match in sides if match)
            plan.additions.append(
                Addition(side, False, corrects=known.pk if known.status == Status.VERIFIED else None)
            )
        return
    # Where only one of the two has it, the other gets an account too. Verifying joins them.
    plan.additions += [Addition(side._replace(opponent=None), vouched) for side, match in sides if not match]
    for known in {match.known.pk: match.known for match in found}.values():
        if known.status in (Status.REJECTED, Status.REVOKED):
            plan.findings.warn(bout.line, f"This bout was {known.status} by a reviewer, and stays so.")
        elif vouched and known.status == Status.PENDING:
            _vouch_for(plan, bout, known)
    if matches[0] and matches[0].known.stands:
        plan.titles += _proposals(meeting, matches[0].known.pk)


def _mark_rematches(plan: Plan, matches: dict[int, _Match]) -> None:
    told: defaultdict[tuple[Fighter, str], set[PartialDate]] = defaultdict(set)
    for side, match in matches.items():
        bout, fighter, opponent = plan.meetings[side // 2]
        if match.known.is_opponents and opponent is None:
            told[fighter, search_key(bout.opponent.name)].add(bout.date)
    for index, addition in enumerate(plan.additions if told else ()):
        bout, fighter, _ = addition.meeting
        if addition.is_new and any(map(bout.date.overlaps, told[fighter, search_key(bout.opponent.name)])):
            plan.additions[index] = addition._replace(is_rematch=True)


def _is_correction(match: _Match) -> bool:
    return match.known.is_edit and match.known.status == Status.PENDING


def _vouch_for(plan: Plan, bout: Bout, known: Known) -> None:
    ours = (bout.kind, bout.discipline, bout.bout_class, bout.method)
    if all(mine == theirs for mine, theirs in zip(ours, known.facts, strict=True) if mine and theirs):
        plan.waiting[known.pk] = bout.line
    else:
        reason = (
            "This bout is waiting for review with another method, class or discipline, so it is not verified."
        )
        plan.findings.warn(bout.line, reason)


def _proposals(meeting: Meeting, entry_id: int | None) -> list[Proposal]:
    won = meeting.bout.result == Result.WIN and meeting.bout.kind == BoutKind.CONTEST
    return [Proposal(meeting, name, entry_id) for name in titles_won(meeting.bout.notes)] if won else []


def _not_on_record(proposals: list[Proposal]) -> list[Proposal]:
    held = {
        (pk, year, search_key(name))
        for ids in chunks({proposal.meeting.fighter.profile_id or 0 for proposal in proposals})
        for pk, year, name in Title.objects.live()
        .filter(profile__in=ids)
        .values_list("profile", "year", "name")
    }
    return [
        proposal
        for proposal in proposals
        if (proposal.meeting.fighter.profile_id, proposal.meeting.bout.date.year, search_key(proposal.name))
        not in held
    ]
