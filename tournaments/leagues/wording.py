"""A league's rules and workings in words, and its table as a file."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpResponse
from django.utils.translation import gettext, ngettext

from common.web.downloads import download
from games.text import listed
from tabular import write_csv
from tournaments.leagues.enrolment import can_play
from tournaments.leagues.season import Season
from tournaments.leagues.table import NightScore
from tournaments.models import League, Scoring, Tournament

_NAMES_SHOWN = 8


def rules_in_words(league: League) -> list[str]:
    """Return how the league scores, a sentence for each rule."""
    if league.scoring == Scoring.PLACE:
        points = {"points": ", ".join(map(str, league.place_points))}
        rules = [gettext("Each night’s places score, from first down: %(points)s.") % points]
    else:
        rule = gettext("A match scores %(win)d if it is won and %(draw)d if it is drawn, before any cut.")
        rules = [rule % {"win": league.win_points, "draw": league.draw_points}]
    if league.attendance_points:
        rules.append(gettext("Turning up scores %(points)d.") % {"points": league.attendance_points})
    if count := league.best_nights:
        best = ngettext("Only your best night counts.", "Your best %(count)d nights count.", count)
        rules.append(best % {"count": count})
    else:
        rules.append(gettext("Every night counts."))
    return [*rules, gettext("A tie goes to whoever has more first places, then more seconds, and so on.")]


def terms_of(league: League, score: NightScore) -> list[tuple[str, int]]:
    """Return the parts that add up to one night's score, each with what it was for."""
    finish = score.finish
    if finish.disqualified:
        return [(gettext("Disqualified"), 0)]
    if league.scoring == Scoring.PLACE:
        terms = [(gettext("%(place)s place") % {"place": ordinal(finish.place)}, score.for_place)]
    else:
        wins = ngettext("%(count)d win at %(each)d", "%(count)d wins at %(each)d", finish.wins)
        terms = [(wins % {"count": finish.wins, "each": league.win_points}, score.for_wins)]
        if finish.draws:
            draws = ngettext("%(count)d draw at %(each)d", "%(count)d draws at %(each)d", finish.draws)
            terms.append((draws % {"count": finish.draws, "each": league.draw_points}, score.for_draws))
    return [*terms, (gettext("Turning up"), score.for_attending)] if score.for_attending else terms


def passed_over_warnings(final: Tournament) -> list[str]:
    """Return a warning if somebody who is not in a league's final is now above somebody who is."""
    assert final.league
    season = Season(final.league)
    entered = {season.member_of.get(user) for user in final.entries.values_list("user", flat=True)}
    lowest = max((each.row.place for each in season.rows if each.member.pk in entered), default=0)
    above = [each.member for each in season.rows if each.row.place < lowest]
    names = [member.name for member in above if member.pk not in entered and can_play(member)]
    warning = gettext("Not in the final, but above somebody who is in the league’s table: %(names)s.")
    return [warning % {"names": listed(names[:_NAMES_SHOWN])}] if names else []


def table_file(league: League) -> HttpResponse:
    """Return the table as CSV, with a column for each finished night."""
    season = Season(league)
    headings = ["Place", "Name", "Club", "Points", "Nights played", "Points dropped"]
    headings += [f"{night.number}: {night.event.name}" for night in season.finished_nights]
    rows = (
        [
            *(each.row.place, each.member.name, each.member.club, each.row.points, len(each.row.scores)),
            sum(score.points for score in each.row.scores.values()) - each.row.points,
            *(cell.score.points if cell.score else None for cell in each.cells),
        ]
        for each in season.rows
    )
    return download(f"ringside-league-{league.pk}-table.csv", write_csv(headings, rows))
