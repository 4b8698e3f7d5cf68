"""The organiser's pages: the desk, the people and the log."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.lookup import viewer
from common.errors import Refused
from common.paging import page_of
from games.text import fold
from tournaments import access, log, showing
from tournaments.formats.match import How
from tournaments.models import Entry, EntryStatus, Tournament
from tournaments.pages import scores
from tournaments.pages.base import event_page, organisers_page, show
from tournaments.services.draw import Draw

_RECENT = 12


@organisers_page
def desk(request: HttpRequest, event: Tournament) -> HttpResponse:
    playing, decided = showing.being_played(event), showing.in_order(event).filter(result__isnull=False)
    open_count = playing.count()
    if find := request.GET.get("find", "").strip():
        named = [entry.pk for entry in _named(list(access.entries_of(event)), find)]
        if find.isdecimal() and not event.is_online:
            playing, decided = (rows.filter(table=int(find[:4])) for rows in (playing, decided))
        else:
            playing, decided = (showing.with_entry(rows, named) for rows in (playing, decided))
    page = page_of(request, playing.order_by("-disputed", "table", "id"))
    entered = access.entries_of(event).filter(status=EntryStatus.ENTERED)
    return show(
        request,
        event,
        "desk",
        page=page,
        playing=[
            (each, scores.outcomes(event, each) if len(each.sides) == 2 else [])
            for each in showing.shown(event, page)
        ],
        open_count=open_count,
        disputes=event.matches.filter(ready=True, disputed=True).order_by("table"),
        decided=showing.shown(event, decided.exclude(result__how=How.BYE.value).reverse()[:_RECENT]),
        entered=entered.count(),
        checked_in=entered.filter(checked_in=True).count(),
        missing=entered.filter(checked_in=False),
        waiting=event.entries.filter(status=EntryStatus.WAITING).count(),
        find=find,
        **_draft(event),
    )


def _draft(event: Tournament) -> dict[str, Any]:
    if event.draft is None:
        return {}
    draw = Draw(event)
    accounts = draw.picture().ledger.accounts
    entries = access.entries_by_id(event, (id for table in event.draft for id in table))
    tables = [
        {
            "seats": [(entries[id], accounts[id].points) for id in table],
            "is_rematch": any(other in accounts[id].opponents for id in table for other in table),
        }
        for table in event.draft
    ]
    return {"draft": tables, "seated": sorted(entries.values(), key=lambda entry: fold(entry.name))}


@login_required
@event_page
def people(request: HttpRequest, event: Tournament) -> HttpResponse:
    return people_page(request, event)


def people_page(request: HttpRequest, event: Tournament, refusal: Refused | None = None) -> HttpResponse:
    access.require_organiser(event, viewer(request))
    find = request.GET.get("find", "").strip()
    return show(
        request,
        event,
        "people",
        refusal.status if refusal else 200,
        page=page_of(request, _named(showing.roster(event), find)),
        with_lists=set(event.entries.filter(lineup__isnull=False).values_list("pk", flat=True)),
        organisers=event.organisers.order_by("username"),
        find=find,
        refusal=refusal,
        back=reverse("tournaments:people", args=[event.pk]) if refusal else "",
    )


def _named(entries: list[Entry], find: str) -> list[Entry]:
    wanted = fold(find)
    return [entry for entry in entries if wanted in fold(entry.name)] if wanted else entries


@organisers_page
def history(request: HttpRequest, event: Tournament) -> HttpResponse:
    page = page_of(request, log.entries_about(event))
    return show(request, event, "log", page=page, lines=log.in_words(event, page))
