"""Short descriptions of formats, matches and results."""

from collections.abc import Mapping

from django.utils.translation import ngettext

from tournaments.formats.match import ABSENT, How, Match, Result
from tournaments.formats.plan import Format
from tournaments.models import Entry, Tournament


def format_line(event: Tournament) -> str:
    """Return the event's format in words, such as “Swiss, then a top 8”."""
    line = Format(event.format).label
    if event.table_size > 2:
        line = f"Tables of {event.table_size}"
    if event.groups > 1:
        line = f"{event.groups} groups"
    return f"{line}, then a top {event.cut}" if event.cut else line


def group_name(group: int) -> str:
    return f"Group {chr(ord('A') + group - 1) if group <= 26 else group}"


def versus_line(match: Match, entries: Mapping[int, Entry]) -> str:
    """Return who is in the match, such as “Ada v Bo”."""
    return " v ".join(entries[id].name for id in match.entrants)


def result_line(match: Match, result: Result, entries: Mapping[int, Entry]) -> str:
    """Return the result in words, such as “Ada wins 2–1”."""
    placed = sorted(
        (place, entries[id].name) for id, place in zip(match.sides, result.places, strict=True) if id
    )
    present = [(place, name) for place, name in placed if place != ABSENT]
    if not present:
        return "Double forfeit" if len(placed) == 2 else "Nobody played"
    first = present[0][1]
    if result.how != How.PLAYED:
        return f"{first} has a bye" if result.how == How.BYE else f"{first} wins by {result.how}"
    if len(placed) > 2:
        return ", ".join(f"{place}. {name}" for place, name in present)
    if result.places[0] != result.places[1] and result.wins and result.wins[0] == result.wins[1]:
        return f"{first} goes through as the higher seed"
    has_score = sum(result.wins) + result.draws > 1
    score = "–".join(map(str, sorted(result.wins, reverse=True))) if has_score else ""
    line = (f"Draw {score}" if result.places[0] == result.places[1] else f"{first} wins {score}").strip()
    if not (has_score and result.draws):
        return line
    return ngettext(
        "%(result)s, with %(count)d drawn bout", "%(result)s, with %(count)d drawn bouts", result.draws
    ) % {"result": line, "count": result.draws}
