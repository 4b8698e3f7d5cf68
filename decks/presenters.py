"""Turns a deck's assessment into the JSON that `check_deck` and the API both give."""

from typing import TypedDict

from games.trading.decks.rules import Assessment, Finding


class FindingJson(TypedDict):
    code: str
    message: str
    card: str | None
    card_id: str | None
    line: int | None


class EntryJson(TypedDict):
    id: str
    count: int
    name: str
    type: str
    purse: int
    """The cost of one copy."""


class AssessmentJson(TypedDict):
    legal: bool
    purse: int
    problems: list[FindingJson]
    warnings: list[FindingJson]
    cards: list[EntryJson]


def assessment_json(assessment: Assessment) -> AssessmentJson:
    return {
        "legal": assessment.legal,
        "purse": assessment.purse,
        "problems": list(map(_finding_json, assessment.problems)),
        "warnings": list(map(_finding_json, assessment.warnings)),
        "cards": [
            {
                "id": entry.card.id,
                "count": entry.count,
                "name": entry.card.name,
                "type": entry.card.type.value,
                "purse": entry.card.purse,
            }
            for entry in assessment.entries
        ],
    }


def _finding_json(finding: Finding) -> FindingJson:
    return {
        "code": finding.code.value,
        "message": finding.message,
        "card": finding.card,
        "card_id": finding.card_id,
        "line": finding.line,
    }
