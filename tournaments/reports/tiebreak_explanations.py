"""Explaining how an entrant's points and each of their tiebreaks were reached."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.plan import Format, Tiebreak
from tournaments.formats.standings import LOWEST_RATE, MatchScore, Scoreboard, floored_rate
from tournaments.formats.titles import title_in_words
from tournaments.models import Entry, Tournament
from tournaments.presenters import format_tiebreak
from tournaments.services.access import entries_by_id
from tournaments.services.stored_matches import Draw
from tournaments.services.stored_scores import scoreboard_around

_RULES = {
    Tiebreak.OPPONENTS: _(
        "The average of each opponent's points out of the most they could have had in "
        "the rounds they played, counting at least a third. A bye is no opponent, so it is left out."
    ),
    Tiebreak.BOUTS: _(
        "3 for each bout won and 1 for each drawn, out of 3 a bout, and at least a third. "
        "A match with no score counts as one bout."
    ),
    Tiebreak.OPPONENTS_BOUTS: _("The average of each opponent's bout-win rate."),
    Tiebreak.HEAD_TO_HEAD: _("Points taken from those who are on the same points."),
    Tiebreak.WINS: _("Matches won outright, byes included."),
}
_AGAINST_ONE = {
    "win": _("%(title)s: beat %(names)s"),
    "draw": _("%(title)s: drew with %(names)s"),
    "loss": _("%(title)s: lost to %(names)s"),
}


@dataclass(frozen=True)
class ExplanationLine:
    """One match's or one opponent's share in a number."""

    text: str
    value: str


@dataclass(frozen=True)
class Explanation:
    """One number in the standings, with the rule for it and the terms that make it up."""

    key: str
    title: str
    value: str
    rule: str
    terms: list[ExplanationLine]


def explain_standing(event: Tournament, entry: Entry) -> list[Explanation]:
    """Return an explanation of the entry's points, then of each tiebreak. A knockout has none."""
    if event.plan.is_knockout or not event.is_drawn or entry.seed is None:
        return []
    is_swiss = event.format == Format.SWISS
    stored = scoreboard_around(event, event.ranking, [entry.pk], steps=1) if is_swiss else None
    scoreboard = stored or Draw(event).state().scoreboard
    tally = scoreboard.tallies[entry.pk]
    entries = entries_by_id(event, tally.opponents)
    rule = gettext("3 for a win or a bye, 1 for a draw, and 0 for a loss or a missed round.")
    if event.table_size > 2:
        rule = gettext("%(most)d for first at a table, and one fewer for each place after. 0 if absent.")
        rule %= {"most": event.table_size}
    terms = [ExplanationLine(_describe(score, entries), str(score.points)) for score in tally.scores]
    return [Explanation("points", pgettext("standings", "Points"), str(tally.points), rule, terms)] + [
        Explanation(
            tiebreak.value,
            str(tiebreak.label),
            format_tiebreak(tiebreak, scoreboard.tiebreak(entry.pk, tiebreak)),
            str(_RULES[tiebreak]),
            _terms(tiebreak, scoreboard, entry.pk, entries),
        )
        for tiebreak in event.plan.tiebreaks
    ]


def _terms(
    tiebreak: Tiebreak, scoreboard: Scoreboard, entrant: int, entries: Mapping[int, Entry]
) -> list[ExplanationLine]:
    tally = scoreboard.tallies[entrant]
    opponents = [(entries[id].name, scoreboard.tallies[id]) for id in tally.opponents]
    match tiebreak:
        case Tiebreak.OPPONENTS:
            return [ExplanationLine(name, _rate(each.points, each.possible)) for name, each in opponents]
        case Tiebreak.OPPONENTS_BOUTS:
            return [
                ExplanationLine(name, _rate(each.bout_points, each.bouts_possible))
                for name, each in opponents
            ]
        case Tiebreak.BOUTS:
            terms = [
                ExplanationLine(_describe(score, entries), f"{score.bout_points}/{3 * score.bouts}")
                for score in tally.scores
            ]
            return [
                *terms,
                ExplanationLine(gettext("In all"), _rate(tally.bout_points, tally.bouts_possible)),
            ]
        case Tiebreak.HEAD_TO_HEAD:
            return [
                ExplanationLine(_describe(score, entries), str(score.points))
                for score in scoreboard.against_equal_points(entrant)
            ]
        case Tiebreak.WINS:
            return [
                ExplanationLine(_describe(score, entries), "1")
                for score in tally.scores
                if score.outcome == "win"
            ]


def _rate(points: int, possible: int) -> str:
    words = {"share": f"{points}/{possible}", "rate": f"{floored_rate(points, possible):.2%}"}
    is_raised = not possible or points / possible < LOWEST_RATE
    return (gettext("%(share)s, raised to %(rate)s") if is_raised else "%(share)s = %(rate)s") % words


def _describe(score: MatchScore, entries: Mapping[int, Entry]) -> str:
    if not score.opponents:
        line = gettext("%(title)s: bye")
    elif len(score.opponents) == 1:
        line = str(_AGAINST_ONE[score.outcome])
    elif score.outcome == "win":
        line = gettext("%(title)s: won against %(names)s")
    else:
        line = gettext("%(title)s: sat with %(names)s")
    names = ", ".join(entries[id].name for id in score.opponents)
    return line % {"title": title_in_words(score.title), "names": names}
