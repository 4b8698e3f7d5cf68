"""Builds the one report of an import, which the command prints, the API returns and the pages show."""

from collections import defaultdict
from datetime import date
from typing import Any, TypedDict, cast

from django.utils.translation import gettext, ngettext

from registry.careers.career import Career, CountedBout
from registry.careers.earning import earned_by
from registry.careers.stats import disciplines_of
from registry.careers.tiers import fighter_basis
from registry.enums import BoutClass, BoutKind, opposite
from registry.imports.findings import Findings, Remark
from registry.imports.planning.people import ImportedFighter
from registry.imports.planning.plan import Plan
from registry.imports.reading.glossary import Wording
from registry.imports.reporting.row_list import BoutData, bout_data, count_rows

SAMPLE_SIZE = 12
_LINES_NAMED = 5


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
    stats: dict[str, int] | None
    signature: str | None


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
    filled: int


class WordingData(TypedDict):
    key: str
    text: str
    meaning: str
    count: int
    line: int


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
    row_count: int
    counts: dict[str, int]
    format: str
    encoding: str
    columns: list[ColumnData]
    results: list[WordingData]
    methods: list[WordingData]
    sample: list[BoutData]


def refusal_report(reason: str) -> ImportReport:
    """Return a report that holds only one error."""
    return _report(Findings({}, errors=[Remark(None, reason)]))


def report_of(plan: Plan, today: date) -> ImportReport:
    report = _report(plan.findings)
    if not plan.findings.errors:
        report["added"], report["duplicates"] = plan.added, len(plan.identified_bouts) - plan.added
    report["fighters"] = _fighters(plan, today)
    report["titles"] = [
        TitleData(line=bout.line, fighter=fighter.name, name=name)
        for (bout, fighter, _), name, _ in plan.titles
    ]
    reading = plan.reading
    report["row_count"], report["counts"] = len(reading.bouts) + len(reading.other_rows), count_rows(plan)
    report["format"], report["encoding"] = reading.format, reading.encoding
    report["results"], report["methods"] = _wordings(reading.results), _wordings(reading.methods)
    report["columns"] = [
        ColumnData(key=key, heading=heading, example=example, meaning=meaning, filled=filled)
        for key, heading, example, meaning, filled in reading.columns
    ]
    report["sample"] = [
        bout_data(identified.bout, identified.fighter.name)
        for identified in plan.identified_bouts[:SAMPLE_SIZE]
    ]
    return report


def with_missing_fields(stored: dict[str, Any]) -> ImportReport:
    """Return a stored report with empty values for the fields that its release did not have."""
    report: Any = {**_report(Findings({})), **stored}
    report["columns"] = [{"filled": 0, **column} for column in report["columns"]]
    report["fighters"] = [{"stats": None, "signature": None, **fighter} for fighter in report["fighters"]]
    report["sample"] = [{"method_group": "", **bout} for bout in report["sample"]]
    return cast(ImportReport, report)


def _wordings(wordings: list[Wording]) -> list[WordingData]:
    return [
        WordingData(key=found.key, text=found.text, meaning=found.meaning, count=found.count, line=found.line)
        for found in wordings
    ]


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
        row_count=0,
        counts={},
        format="",
        encoding="",
        columns=[],
        results=[],
        methods=[],
        sample=[],
    )


def remarks_in_order(remarks: list[Remark]) -> list[RemarkData]:
    in_order = sorted(remarks, key=lambda remark: remark.line or 0)
    return [RemarkData(line=line, reason=reason) for line, reason in in_order]


def first_questions(questions: list[QuestionData], most: int) -> list[QuestionData]:
    """Return at most so many, those that stop the import first.

    A question about the whole file, whose key has no colon, is always kept, since it may settle many others.
    """
    in_order = sorted(questions, key=lambda question: not question["required"] or bool(question["answer"]))
    kept = {question["key"] for question in sorted(in_order, key=lambda q: ":" in q["key"])[:most]}
    return [question for question in in_order if question["key"] in kept]


def grouped(remarks: list[RemarkData]) -> list[tuple[str, str]]:
    """Return each reason once, after the words that name its lines."""
    lines: dict[str, list[int]] = {}
    for remark in remarks:
        lines.setdefault(remark["reason"], []).extend(filter(None, [remark["line"]]))
    return [(_name_lines(its), reason) for reason, its in lines.items()]


def remarks_by_kind(findings: Findings) -> dict[str, list[tuple[str, str]]]:
    """Return the problems, warnings and skipped rows of a short file, grouped for a page."""
    kinds = {"problems": findings.problems, "warnings": findings.warnings, "skipped": findings.skipped}
    return {kind: grouped(remarks_in_order(remarks)) for kind, remarks in kinds.items()}


def _name_lines(lines: list[int]) -> str:
    facts = {"lines": ", ".join(map(str, lines[:_LINES_NAMED])), "more": f"{len(lines) - _LINES_NAMED:,}"}
    if len(lines) > _LINES_NAMED:
        return gettext("Lines %(lines)s and %(more)s more") % facts
    return ngettext("Line %(lines)s", "Lines %(lines)s", len(lines)) % facts if lines else ""


def _fighters(plan: Plan, today: date) -> list[FighterData]:
    """Return each fighter's record and card by the file's own bouts, the longest career first."""
    careers: defaultdict[ImportedFighter, Career] = defaultdict(Career)
    for bout, fighter, opponent in plan.identified_bouts:
        if bout.kind == BoutKind.CONTEST and (day := bout.date.earliest) <= today:
            facts = bout.discipline, bout.bout_class == BoutClass.PRO, bout.method, bout.round
            careers[fighter].add_bout(CountedBout(bout.result, *facts), day)
            if opponent:
                careers[opponent].add_bout(CountedBout(opposite(bout.result), *facts), day)
    fighters = []
    for fighter in sorted(plan.fighters, key=lambda fighter: -careers[fighter].bouts.total()):
        career = careers[fighter]
        wins, losses, draws, no_contests = career.tally()
        # Stats depend on the discipline, which the preview may still be asking for. The tier does not.
        earned = earned_by(career) if disciplines_of(career) else None
        basis = earned.basis if earned else fighter_basis(career)
        fighters.append(
            FighterData(
                name=fighter.name,
                ref=fighter.ref or None,
                wins=wins,
                losses=losses,
                draws=draws,
                no_contests=no_contests,
                tier=basis["tier"] if basis else None,
                stats=earned.stats._asdict() if earned else None,
                signature=earned.signature_id if earned else None,
            )
        )
    return fighters
