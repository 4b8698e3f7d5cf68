"""An event's standings and matches as files to download, which are in English as the API is."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext

from common.errors import NotFound
from common.web.downloads import download
from games.text import listed
from tabular import write_csv
from tournaments import presenters
from tournaments.formats.match import Bracket
from tournaments.models import Tournament


def standings_csv(event: Tournament) -> bytes:
    headings = ["Place", "Name", "Seed", "Status", "Group", "Points", "Wins", "Draws", "Losses"]
    rows = (
        [
            *(each.standing.place, each.entry.name, each.entry.seed, each.entry.status),
            each.group if event.groups > 1 else "",
            *(each.standing.points, each.standing.wins, each.standing.draws, each.standing.losses),
            *each.figures.values(),
        ]
        for each in presenters.shown_standings(event, event.ranking)
    )
    return write_csv(headings + [str(tiebreak.label) for tiebreak in event.plan.tiebreaks], rows)


def matches_csv(event: Tournament) -> bytes:
    matches = presenters.shown_matches(event, presenters.matches_in_order(event))
    seats = max((len(each.sides) for each in matches), default=2)
    headings = ["Bracket", "Round", "Match", "Table", "Result"]
    headings += [f"{what} {seat}" for seat in range(1, seats + 1) for what in ("Name", "Place")]
    rows = (
        [
            *(str(Bracket(each.match.bracket).label), each.match.title, each.match.position),
            *(each.row.table if each.row else None, each.line),
            *(cell for side in each.sides for cell in (side.text if side.entry else "", side.place)),
        ]
        for each in matches
    )
    return write_csv(headings, rows)


TABLES: dict[str, Callable[[Tournament], bytes]] = {"standings": standings_csv, "matches": matches_csv}


def file_of(event: Tournament, name: str, content: bytes | str) -> HttpResponse:
    return download(f"ringside-event-{event.pk}-{name}", content)


def csv_reply(event: Tournament, table: str) -> HttpResponse:
    if table not in TABLES:
        raise NotFound(gettext("An event's tables are %(tables)s.") % {"tables": listed(TABLES)})
    with translation.override(settings.LANGUAGE_CODE):
        return file_of(event, f"{table}.csv", TABLES[table](event))
