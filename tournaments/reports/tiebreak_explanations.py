"""How each number in an entrant's standing was reached."""

from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.formats.plan import Tiebreak
from tournaments.formats.standings import FLOOR, Ledger, Line, floored_rate
from tournaments.models import Entry, Tournament
from tournaments.presenters import figure
from tournaments.services.access import entries_by_id
from tournaments.services.stored_matches import Draw

_RULES = {
    Tiebreak.OPPONENTS: "The average of each opponent's points out of the most they could have had in "
    "the rounds they played, counting at least a third. A bye is no opponent, so it is left out.",
    Tiebreak.BOUTS: "3 for each bout won and 1 for each drawn, out of 3 a bout, and at least a third. "
    "A match with no score counts as one bout.",
    Tiebreak.OPPONENTS_BOUTS: "The average of each opponent's bout-win rate.",
    Tiebreak.HEAD_TO_HEAD: "Points taken from those who are on the same points.",
    Tiebreak.WINS: "Matches won outright, byes included.",
}


@dataclass(frozen=True)
class Term:
    text: str
    value: str


@dataclass(frozen=True)
class Working:
    key: str
    title: str
    value: str
    rule: str
    terms: list[Term]


def workings(event: Tournament, entry: Entry) -> list[Working]:
    if event.plan.is_knockout or not event.is_drawn or entry.seed is None:
        return []
    ledger = Draw(event).picture().ledger
    account = ledger.accounts[entry.pk]
    entries = entries_by_id(event, account.opponents)
    rule = "3 for a win or a bye, 1 for a draw, and 0 for a loss or a missed round."
    if event.table_size > 2:
        rule = f"{event.table_size} for first at a table, and one fewer for each place after. 0 if absent."
    terms = [Term(_told(line, entries), str(line.points)) for line in account.lines]
    return [Working("points", "Points", str(account.points), rule, terms)] + [
        Working(
            tiebreak.value,
            tiebreak.label,
            figure(tiebreak, ledger.tiebreak(entry.pk, tiebreak)),
            _RULES[tiebreak],
            _terms(tiebreak, ledger, entry.pk, entries),
        )
        for tiebreak in event.plan.tiebreaks
    ]


def _terms(tiebreak: Tiebreak, ledger: Ledger, entrant: int, entries: Mapping[int, Entry]) -> list[Term]:
    account = ledger.accounts[entrant]
    opponents = [(entries[id].name, ledger.accounts[id]) for id in account.opponents]
    match tiebreak:
        case Tiebreak.OPPONENTS:
            return [Term(name, _rate(each.points, each.possible)) for name, each in opponents]
        case Tiebreak.OPPONENTS_BOUTS:
            return [Term(name, _rate(each.bout_points, each.bouts_possible)) for name, each in opponents]
        case Tiebreak.BOUTS:
            terms = [
                Term(_told(line, entries), f"{line.bout_points}/{3 * line.bouts}") for line in account.lines
            ]
            return [*terms, Term("In all", _rate(account.bout_points, account.bouts_possible))]
        case Tiebreak.HEAD_TO_HEAD:
            return [
                Term(_told(line, entries), str(line.points)) for line in ledger.against_the_level(entrant)
            ]
        case Tiebreak.WINS:
            return [Term(_told(line, entries), "1") for line in account.lines if line.outcome == "win"]


def _rate(points: int, possible: int) -> str:
    how = ", raised to" if not possible or points / possible < FLOOR else " ="
    return f"{points}/{possible}{how} {floored_rate(points, possible):.2%}"


def _told(line: Line, entries: Mapping[int, Entry]) -> str:
    names = ", ".join(entries[id].name for id in line.opponents)
    verb = {"win": "beat", "draw": "drew with", "loss": "lost to"}[line.outcome]
    if len(line.opponents) > 1:
        verb = "won against" if line.outcome == "win" else "sat with"
    return f"{line.match.title}: {f'{verb} {names}' if names else 'bye'}"
