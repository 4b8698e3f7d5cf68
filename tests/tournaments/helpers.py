"""Set-up that several of the event tests share."""

import io
from dataclasses import replace

from openpyxl import Workbook

from tournaments.formats.event import Facts, with_round
from tournaments.formats.match import Result
from tournaments.formats.plan import Format, Plan


def statuses(event):
    return {entry["name"]: entry["status"] for entry in event.read("entries")}


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


SINGLE, DOUBLE, ROBIN, SWISS = (Plan(format=format) for format in Format)


RED, BLUE, DRAWN = Result((1, 2)), Result((2, 1)), Result((1, 1))


def played(state):
    return [match for match in state.matches if len(match.entrants) > 1]


def pairs(state, bracket, round):
    return [match.sides for match in state.matches if (match.bracket, match.round) == (bracket, round)]


def swiss_after(field, *rounds):
    """Each round maps a table to its result."""
    facts = Facts(seeds=range(1, field + 1))
    for number, results in enumerate(rounds, 1):
        matches = dict(with_round(facts, number, list(results)).matches)
        for position, result in enumerate(results.values(), 1):
            matches[f"s{number}-{position}"] = replace(matches[f"s{number}-{position}"], result=result)
        facts = replace(facts, matches=matches)
    return facts
