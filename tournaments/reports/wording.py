"""Short descriptions of formats, matches and results."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.match import ABSENT, How, Match, Result
from tournaments.formats.plan import Format
from tournaments.models import Entry, Tournament

_UNPLAYED = {
    How.BYE: _("%(name)s has a bye"),
    How.FORFEIT: _("%(name)s wins by forfeit"),
    How.WALKOVER: _("%(name)s wins by walkover"),
}


def format_line(event: Tournament) -> str:
    """Return the event's format in words, such as “Swiss, then a top 8”."""
    line = str(Format(event.format).label)
    if event.table_size > 2:
        line = gettext("Tables of %(size)d") % {"size": event.table_size}
    if event.groups > 1:
        line = gettext("%(count)d groups") % {"count": event.groups}
    return (
        gettext("%(format)s, then a top %(cut)d") % {"format": line, "cut": event.cut} if event.cut else line
    )


def group_name(group: int) -> str:
    return gettext("Group %(letter)s") % {"letter": chr(ord("A") + group - 1) if group <= 26 else group}


def versus_line(match: Match, entries: Mapping[int, Entry]) -> str:
    """Return who is in the match, such as “Ada v Bo”."""
    versus = pgettext("between two names", "v")
    return f" {versus} ".join(entries[id].name for id in match.entrants)


def result_line(match: Match, result: Result, entries: Mapping[int, Entry]) -> str:
    """Return the result in words, such as “Ada wins 2–1”."""
    placed = sorted(
        (place, entries[id].name) for id, place in zip(match.sides, result.places, strict=True) if id
    )
    present = [(place, name) for place, name in placed if place != ABSENT]
    if not present:
        return gettext("Double forfeit") if len(placed) == 2 else gettext("Nobody played")
    first = present[0][1]
    if result.how != How.PLAYED:
        return _UNPLAYED[result.how] % {"name": first}
    if len(placed) > 2:
        return ", ".join(f"{place}. {name}" for place, name in present)
    is_draw = result.places[0] == result.places[1]
    if not is_draw and result.wins and result.wins[0] == result.wins[1]:
        return gettext("%(name)s goes through as the higher seed") % {"name": first}
    has_score = sum(result.wins) + result.draws > 1
    line = outcome_line(None if is_draw else first, sorted(result.wins, reverse=True) if has_score else ())
    if not (has_score and result.draws):
        return line
    return ngettext(
        "%(result)s, with %(count)d drawn bout", "%(result)s, with %(count)d drawn bouts", result.draws
    ) % {"result": line, "count": result.draws}


def outcome_line(winner: str | None, score: Sequence[int]) -> str:
    """Return who won, or with None that it was a draw, and the score if one is given."""
    words = {"name": winner, "score": "–".join(map(str, score))}
    if winner is None:
        return gettext("Draw %(score)s") % words if score else gettext("Draw")
    return (gettext("%(name)s wins %(score)s") if score else gettext("%(name)s wins")) % words
