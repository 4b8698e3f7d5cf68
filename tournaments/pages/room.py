"""For the room at an event: the projector, and the papers to print."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse

from common.paging import page_of
from games.text import fold
from tournaments import access, showing
from tournaments.formats.match import Bracket, How
from tournaments.models import Tournament
from tournaments.pages.base import event_page, organisers_page, show
from tournaments.pages.following import podium
from tournaments.showing import Shown, Side

_LINKS_A_PAGE = 48


@organisers_page
def links(request: HttpRequest, event: Tournament) -> HttpResponse:
    guests = sorted(
        (entry for entry in access.entries_of(event) if entry.is_guest), key=lambda e: fold(e.name)
    )
    is_local = urlsplit(event.link).hostname in ("127.0.0.1", "localhost", "::1")
    return show(request, event, "links", page=page_of(request, guests, _LINKS_A_PAGE), is_local=is_local)


@event_page
def projector(request: HttpRequest, event: Tournament) -> HttpResponse:
    return show(
        request,
        event,
        "projector",
        seats=_by_name(event),
        leaders=showing.placed(event, event.ranking[:16]),
        podium=podium(event),
    )


@event_page
def pairings(request: HttpRequest, event: Tournament) -> HttpResponse:
    return show(request, event, "pairings", seats=_by_name(event))


@event_page
def slips(request: HttpRequest, event: Tournament) -> HttpResponse:
    return show(request, event, "slips", shown=showing.shown(event, showing.being_played(event)))


def _by_name(event: Tournament) -> list[tuple[Side, Shown, list[Side]]]:
    """Everybody who is playing now, or has this round's bye, with their match and their opponents."""
    rows = list(showing.being_played(event))
    if rows and event.cut_without is None:
        rows += event.matches.filter(bracket=Bracket.SWISS, round=event.round, result__how=How.BYE.value)
    seats = [
        (side, each, [other for other in each.sides if other is not side and other.entry])
        for each in showing.shown(event, rows)
        for side in each.sides
        if side.entry
    ]
    return sorted(seats, key=lambda seat: fold(seat[0].text))
