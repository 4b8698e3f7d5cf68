"""The one report of an import, which the command prints, the API returns and the pages show."""

from collections import Counter, defaultdict
from datetime import date
from typing import TypedDict

from registry.career import Career, Fought
from registry.imports.findings import Findings, Remark
from registry.imports.people import Fighter
from registry.imports.planning import Meeting, Plan
from registry.tiers import tier_of
from registry.words import BoutClass, BoutKind, Method, Result, opposite

SAMPLE_SIZE = 12


class RemarkData(TypedDict):
    line: int | None
    reason: str


class FighterData(TypedDict):
    name: str
    ref: str | None
    wins: int
    losses: int
    draws: int
    no_contests: int
    tier: str | None


class TitleData(TypedDict):
    line: int
    fighter: str
    name: str


class QuestionData(TypedDict):
    key: str
    text: str
    choices: dict[str, str]
    answer: str
    required: bool


class ColumnData(TypedDict):
    key: str
    heading: str
    example: str
    meaning: str


class BoutData(TypedDict):
    line: int
    date: str
    fighter: str
    opponent: str
    result: str
    method: str
    event: str


class ImportReport(TypedDict):
    added: int
    duplicates: int
    joined: int
    verified: int
    skipped: list[RemarkData]
    warnings: list[RemarkData]
    errors: list[RemarkData]
    fighters: list[FighterData]
    titles: list[TitleData]
    questions: list[QuestionData]
    format: str
    columns: list[ColumnData]
    sample: list[BoutData]


def refusal_report(reason: str) -> ImportReport:
    return _report(Findings({}, errors=[Remark(None, reason)]))


def report_of(plan: Plan, today: date) -> ImportReport:
    report = _report(plan.findings)
    if not plan.findings.errors:
        report["added"], report["duplicates"] = plan.added, len(plan.meetings) - plan.added
    report["fighters"] = _fighters(plan, today)
    report["titles"] = [
        TitleData(line=bout.line, fighter=fighter.name, name=name)
        for (bout, fighter, _), name, _ in plan.titles
    ]
    report["format"] = plan.reading.format
    report["columns"] = [
        ColumnData(key=key, heading=heading, example=example, meaning=meaning)
        for key, heading, example, meaning in plan.reading.columns
    ]
    report["sample"] = [_bout(meeting) for meeting in plan.meetings[:SAMPLE_SIZE]]
    return report


def _report(findings: Findings) -> ImportReport:
    return ImportReport(
        added=0,
        duplicates=0,
        joined=len(findings.joined),
        verified=0,
        skipped=remarks_in_order(findings.skipped),
        warnings=remarks_in_order(findings.warnings),
        errors=remarks_in_order(findings.errors),
        fighters=[],
        titles=[],
        questions=[
            QuestionData(key=key, text=text, choices=choices, answer=answer, required=required)
            for key, text, choices, answer, required in findings.questions.values()
        ],
        format="",
        columns=[],
        sample=[],
    )


def remarks_in_order(remarks: list[Remark]) -> list[RemarkData]:
    in_order = sorted(remarks, key=lambda remark: remark.line or 0)
    return [RemarkData(line=line, reason=reason) for line, reason in in_order]


def _fighters(plan: Plan, today: date) -> list[FighterData]:
    """What the file's own bouts come to, the longest career first."""
    bouts: defaultdict[Fighter, Counter[Fought]] = defaultdict(Counter)
    for bout, fighter, opponent in plan.meetings:
        if bout.kind == BoutKind.CONTEST and bout.date.earliest <= today:
            pro = bout.bout_class == BoutClass.PRO
            bouts[fighter][Fought(bout.result, bout.discipline, pro)] += 1
            if opponent:
                bouts[opponent][Fought(opposite(bout.result), bout.discipline, pro)] += 1
    fighters = []
    for fighter in sorted(plan.fighters, key=lambda fighter: -bouts[fighter].total()):
        career = Career(bouts[fighter])
        wins, losses, draws, no_contests = career.tally()
        fighters.append(
            FighterData(
                name=fighter.name,
                ref=fighter.ref or None,
                wins=wins,
                losses=losses,
                draws=draws,
                no_contests=no_contests,
                tier=tier_of(career),
            )
        )
    return fighters


def _bout(meeting: Meeting) -> BoutData:
    bout = meeting.bout
    outcome = Result(bout.result) if bout.kind == BoutKind.CONTEST else BoutKind(bout.kind)
    return BoutData(
        line=bout.line,
        date=str(bout.date),
        fighter=meeting.fighter.name,
        opponent=bout.opponent.name,
        result=str(outcome.label),
        method=bout.method_text or (str(Method(bout.method).label) if bout.method else ""),
        event=bout.event,
    )
