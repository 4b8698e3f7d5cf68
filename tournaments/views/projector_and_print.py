"""The pages for the room at an event: the projector, and pairings, slips and guests' links to print."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any
from urllib.parse import urlsplit

from django.core.paginator import Page
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.services.lookup import viewer
from common.web.paging import page_of
from games.text import fold
from tournaments import presenters
from tournaments.formats.match import QUALIFYING, Bracket
from tournaments.models import EntryStatus, Tournament
from tournaments.presenters import ShownMatch
from tournaments.services import access
from tournaments.views.base import event_page, organisers_page, render_event
from tournaments.views.public import podium

LINKS_A_PAGE = 48
# Anybody may open these pages, so each is of bounded size however large the event is.
_NAMES_A_SCREEN = 128
_NAMES_A_PRINT = 512
_SLIPS_A_PRINT = 256


@organisers_page
def links(request: HttpRequest, event: Tournament) -> HttpResponse:
    """Show each guest's private link as a QR code, to print and hand out."""
    guests = sorted(
        (entry for entry in access.entries_of(event) if entry.is_guest), key=lambda e: fold(e.name)
    )
    page = page_of(request, guests, LINKS_A_PAGE)
    return _render_paper(request, event, "links", page=page, is_local=is_local(event.link))


def is_local(link: str) -> bool:
    """Say whether a link works only on the computer that serves it."""
    return urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1")


@event_page
def projector(request: HttpRequest, event: Tournament) -> HttpResponse:
    page, seats = _pairings_by_name(request, event, _NAMES_A_SCREEN)
    return render_event(
        request,
        event,
        "projector",
        page=page,
        seats=seats,
        leaders=[] if seats else presenters.shown_standings(event, event.ranking[:16]),
        next_page=page.number % page.paginator.num_pages + 1,
        podium=podium(event),
        has_guests=presenters.has_guests(event),
    )


@event_page
def pairings(request: HttpRequest, event: Tournament) -> HttpResponse:
    page, seats = _pairings_by_name(request, event, _NAMES_A_PRINT)
    return _render_paper(request, event, "pairings", page=page, seats=seats)


@event_page
def slips(request: HttpRequest, event: Tournament) -> HttpResponse:
    page = page_of(request, presenters.being_played(event), _SLIPS_A_PRINT)
    return _render_paper(request, event, "slips", page=page, shown=presenters.shown_matches(event, page))


def _render_paper(request: HttpRequest, event: Tournament, template: str, **context: Any) -> HttpResponse:
    """Render a page to print, whose way back leads an organiser to the desk."""
    view = "tournaments:desk" if access.organises(event, viewer(request)) else "tournaments:event"
    return render_event(request, event, template, back=reverse(view, args=[event.pk]), **context)


@dataclass(frozen=True)
class PairingLine:
    """One line of the pairings. Somebody who sits this round out has no match."""

    name: str
    shown: ShownMatch | None = None
    opponents: Sequence[str] = ()


def _pairings_by_name(
    request: HttpRequest, event: Tournament, size: int
) -> tuple[Page[int], list[PairingLine]]:
    """Return a page of the ids of everybody in the rounds being played, in order of name, and their lines."""
    match_of = _match_to_show_each(event)
    # Making an `Entry` of each of thousands would be most of the page's time, so these are only sorted.
    stored = event.entries.values_list("pk", "display_name", "user__username")
    keys = {
        pk: fold(display_name or username or "") for pk, display_name, username in stored if pk in match_of
    }
    page = page_of(request, sorted(keys, key=keys.__getitem__), size)
    entries = access.entries_by_id(event, page)
    rows = event.matches.filter(pk__in={match_of[pk] for pk in page})
    shown = {each.row.pk: each for each in presenters.shown_matches(event, rows) if each.row}
    lines = []
    for pk in page:
        each = shown.get(match_of[pk] or 0)
        others = [side.text for side in each.sides if not side.entry or side.entry.pk != pk] if each else []
        lines.append(PairingLine(entries[pk].name, each, others))
    return page, lines


def _match_to_show_each(event: Tournament) -> dict[int, int | None]:
    """Return, by entry, the match to go to or the one just over, or None for one who sits this round out."""
    rounds = set(presenters.being_played(event).order_by().values_list("bracket", "round").distinct())
    if not rounds:
        return {}
    match_of: dict[int, int | None] = {}
    if any(bracket in QUALIFYING for bracket, _ in rounds):
        rounds.add((Bracket.SWISS, event.round))
        entered = event.entries.filter(status=EntryStatus.ENTERED)
        match_of = dict.fromkeys(entered.values_list("pk", flat=True))
    rows = event.matches.filter(reduce(or_, (Q(bracket=bracket, round=round) for bracket, round in rounds)))
    # Where rounds overlap the last match wins: a ready one, or else a finished one, or else one that waits.
    in_order = rows.alias(is_over=Q(result__isnull=False)).order_by("ready", "is_over", "round", "id")
    for pk, sides in in_order.values_list("pk", "sides"):
        match_of.update((side, pk) for side in sides if side)
    return match_of
