"""The pages for the room at an event: the projector, and pairings, slips and guests' links to print."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from urllib.parse import urlsplit

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from common.web.paging import page_of
from games.text import fold
from tournaments import presenters
from tournaments.formats.match import QUALIFYING, Bracket
from tournaments.models import EntryStatus, Tournament
from tournaments.presenters import ShownMatch
from tournaments.services import access
from tournaments.views.base import event_page, organisers_page, render_event
from tournaments.views.public import podium

_LINKS_A_PAGE = 48


@organisers_page
def links(request: HttpRequest, event: Tournament) -> HttpResponse:
    """Show each guest's private link as a QR code, to print and hand out."""
    guests = sorted(
        (entry for entry in access.entries_of(event) if entry.is_guest), key=lambda e: fold(e.name)
    )
    is_local = urlsplit(event.link).hostname in ("127.0.0.1", "localhost", "::1")
    return render_event(
        request, event, "links", page=page_of(request, guests, _LINKS_A_PAGE), is_local=is_local
    )


@event_page
def projector(request: HttpRequest, event: Tournament) -> HttpResponse:
    return render_event(
        request,
        event,
        "projector",
        seats=_pairings_by_name(event),
        leaders=presenters.shown_standings(event, event.ranking[:16]),
        podium=podium(event),
        has_guests=presenters.has_guests(event),
    )


@event_page
def pairings(request: HttpRequest, event: Tournament) -> HttpResponse:
    return render_event(request, event, "pairings", seats=_pairings_by_name(event))


@event_page
def slips(request: HttpRequest, event: Tournament) -> HttpResponse:
    return render_event(
        request, event, "slips", shown=presenters.shown_matches(event, presenters.being_played(event))
    )


@dataclass(frozen=True)
class PairingLine:
    """One line of the pairings. Somebody who sits this round out has no match."""

    name: str
    shown: ShownMatch | None = None
    opponents: Sequence[str] = ()


def _pairings_by_name(event: Tournament) -> list[PairingLine]:
    """Return everybody in the rounds being played, each with the match to go to or the one just over."""
    rounds = set(presenters.being_played(event).order_by().values_list("bracket", "round"))
    if not rounds:
        return []
    if is_qualifying := any(bracket in QUALIFYING for bracket, _ in rounds):
        rounds.add((Bracket.SWISS, event.round))
    rows = event.matches.filter(reduce(or_, (Q(bracket=bracket, round=round) for bracket, round in rounds)))
    seats = {}
    if is_qualifying:
        entered = access.entries_of(event).filter(status=EntryStatus.ENTERED)
        seats = {entry.pk: PairingLine(entry.name) for entry in entered}
    # Where rounds overlap the last match wins: a ready one, or else a finished one, or else one that waits.
    for each in sorted(
        presenters.shown_matches(event, rows), key=lambda s: (s.match.ready, bool(s.line), s.match.round)
    ):
        for side in each.sides:
            if side.entry:
                others = [other.text for other in each.sides if other is not side]
                seats[side.entry.pk] = PairingLine(side.text, each, others)
    return sorted(seats.values(), key=lambda seat: fold(seat.name))
