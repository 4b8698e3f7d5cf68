"""Finds the titles that a bout's notes say were won. An import only proposes them to a reviewer."""

import re

# A full stop ends a clause, unless it closes an abbreviation such as "lbs." or "U.S.".
_CLAUSE_END = re.compile(
    r"(?<!lbs)(?<!lb)(?<!kg)(?<!Jr)(?<!St)(?<!No)(?<!\b[A-Z])\.\s|;"
    r"|(?:,|\band|\bbut|&)\s(?=(?:also )?(?:won|wins|lost|loses"
    r"|retain|defend|unifie|captur|for\b|fail|was\b))",
    re.IGNORECASE,
)
_WON = re.compile(
    r"\s*(?:also )?(?:won|wins|captured|captures|claimed|claims|regained|regains|became|becomes)"
    r"(?: back)?(?: the)?(?: vacant| inaugural)*"
    r" (?P<name>.{2,150}?\b(?:championships?|titles?|belts?|champion))\b"
    r"(?P<after>.*)",
    re.IGNORECASE,
)
_NOT_A_TITLE = re.compile(
    r"^(?:an?|by|via|on|in|with|against|after|no)\b"
    r"|\b(?:for|non|shot|right to|eliminator|qualifier|bout|bonus"
    r"|challenger?|contender|(?:semi|quarter)?-?finals?)\b",
    re.IGNORECASE,
)
_A_STEP_TOWARDS_ONE = re.compile(
    r"[ -]*(?:shot|eliminator|elimination|qualif|contender|challeng|tournament|semi|quarter|final|bout|fight"
    r"|match|opening|reserve|silver|bronze)",
    re.IGNORECASE,
)


def titles_won(notes: str) -> list[str]:
    """Return each title that a clause opens by saying was won, and none lost, defended or fought for."""
    if not mentions_a_title(notes):
        return []
    clauses = filter(None, map(_WON.match, _CLAUSE_END.split(notes)))
    return [
        clause["name"]
        for clause in clauses
        if not _NOT_A_TITLE.search(clause["name"]) and not _A_STEP_TOWARDS_ONE.match(clause["after"])
    ]


def mentions_a_title(text: str) -> bool:
    lower = text.lower()
    return "title" in lower or "champion" in lower or "belt" in lower
