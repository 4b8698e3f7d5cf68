"""The organiser's pages: the desk, the seats, the people and the log."""

from itertools import chain
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.services.lookup import viewer
from common.errors import Refused
from common.web.paging import page_of
from games.text import fold
from tournaments import presenters
from tournaments.formats.event import Step
from tournaments.formats.match import Bracket, How
from tournaments.leagues import access as league_access
from tournaments.leagues.enrolment import Regulars
from tournaments.leagues.season import Season
from tournaments.models import Entry, EntryStatus, Tournament
from tournaments.reports import event_log
from tournaments.reports.problems import problem_in_words
from tournaments.services import access, reseating, taking_back
from tournaments.services.stored_matches import Draw
from tournaments.views.base import event_page, organisers_page, render_event
from tournaments.views.forms import (
    ENTRY_FORMS,
    EVENT_FORMS,
    EntryForm,
    EventForm,
    SeatForm,
    SwapForm,
    TimerForm,
)
from tournaments.views.result_form import ResultForm

_RECENT = 12


@organisers_page
def desk(request: HttpRequest, event: Tournament) -> HttpResponse:
    """Show what the event needs next, and the matches that are waiting for a result."""
    playing, decided = (
        presenters.being_played(event),
        presenters.matches_in_order(event).filter(result__isnull=False),
    )
    open_count = playing.count()
    if find := request.GET.get("find", "").strip():
        named = [entry.pk for entry in _named(list(access.entries_of(event)), find)]
        if find.isdecimal() and not event.is_online:
            playing, decided = (rows.filter(table=int(find[:4])) for rows in (playing, decided))
        else:
            playing, decided = (presenters.with_entry(rows, named) for rows in (playing, decided))
    page = page_of(request, playing.order_by("-disputed", "table", "id"))
    entered = access.entries_of(event).filter(status=EntryStatus.ENTERED)
    return render_event(
        request,
        event,
        "desk",
        page=page,
        playing=[(each, ResultForm(event, each)) for each in presenters.shown_matches(event, page)],
        timer_form=TimerForm(event),
        open_count=open_count,
        problem=problem_in_words(event.problem),
        disputes=event.matches.filter(ready=True, disputed=True).order_by("table"),
        decided=presenters.shown_matches(
            event, decided.exclude(result__how=How.BYE.value).reverse()[:_RECENT]
        ),
        entered=entered.count(),
        checked_in=entered.filter(checked_in=True).count(),
        missing=entered.filter(checked_in=False),
        waiting=event.entries.filter(status=EntryStatus.WAITING).count(),
        invited=_yet_to_accept(event) if event.is_ahead else [],
        find=find,
        warnings=presenters.draw_warnings(event),
        can_reseat=reseating.has_open_round(event) and event.step == Step.PLAY,
        unseated=_unseated(event) if event.step == Step.PLAY else [],
        can_take_back_the_start=event.is_drawn and not taking_back.has_been_played(event),
        may_copy=not event.league or league_access.organises(event.league, viewer(request)),
        **_draft(event),
    )


@organisers_page
def seats(request: HttpRequest, event: Tournament) -> HttpResponse:
    """Show the seats of the published Swiss round that can still be changed."""
    matches = reseating.current_round(event) if reseating.has_open_round(event) else []
    unplayed = [match for match in matches if not match.is_fought]
    entries = access.entries_by_id(event, (id for match in unplayed for id in match.sides))
    tables = [[entries[id] for id in match.entrants if not entries[id].is_absent] for match in unplayed]
    with_room = [table for table in tables if len(table) < reseating.largest_table(event)]
    unseated = _unseated(event)
    free = [*chain(*sorted(with_room, key=len)), *(unseated[::-1] if len(unseated) > 1 else [])]
    return render_event(
        request,
        event,
        "seats",
        seat_form=SeatForm(unseated, free) if unseated else None,
        swap_form=SwapForm(chain(*tables)) if len(tables) > 1 and event.step == Step.PLAY else None,
        page=(page := page_of(request, [match.key for match in unplayed])),
        shown=presenters.shown_matches(event, event.matches.filter(key__in=list(page)).order_by("position")),
    )


def _yet_to_accept(event: Tournament) -> list[Entry]:
    """Return those who have been invited and have not answered."""
    invited = access.entries_of(event).filter(status=EntryStatus.INVITED)
    return [entry for entry in invited if not entry.is_guest_who_left]


def _unseated(event: Tournament) -> list[Entry]:
    """Return those who are in the event but not in the Swiss round that is published."""
    if not reseating.has_open_round(event):
        return []
    seated = chain(
        *event.matches.filter(bracket=Bracket.SWISS, round=event.round).values_list("sides", flat=True)
    )
    return list(access.entries_by_id(event, reseating.present_in(event).difference(seated)).values())


def _draft(event: Tournament) -> dict[str, Any]:
    """Return the desk's context for a round that is paired and not yet published."""
    if event.draft is None:
        return {}
    draw = Draw(event)
    tallies = draw.state().scoreboard.tallies
    entries = access.entries_by_id(event, (id for table in event.draft for id in table))
    tables = [
        {
            "seats": [(entries[id], tallies[id].points) for id in table],
            "is_rematch": any(other in tallies[id].opponents for id in table for other in table),
        }
        for table in event.draft
    ]
    return {"draft": tables, "swap_form": SwapForm(entries.values())}


@login_required
@event_page
def people(request: HttpRequest, event: Tournament) -> HttpResponse:
    return people_page(request, event)


def people_page(
    request: HttpRequest,
    event: Tournament,
    refusal: Refused | None = None,
    edited: EntryForm | EventForm | None = None,
) -> HttpResponse:
    """Render the list of entrants. After a refusal, `edited` is the form that was sent."""
    access.require_organiser(event, viewer(request))
    find = request.GET.get("find", "").strip()
    page = page_of(request, _named(presenters.roster(event), find))
    return render_event(
        request,
        event,
        "people",
        refusal.status if refusal else 200,
        page=page,
        event_forms={
            name: edited if isinstance(edited, form) else form(event) for name, form in EVENT_FORMS.items()
        },
        people=[(entry, _forms_for(entry, edited)) for entry in page],
        warnings=presenters.draw_warnings(event),
        with_lists=set(event.entries.filter(lineup__isnull=False).values_list("pk", flat=True)),
        organisers=event.organisers.order_by("username"),
        find=find,
        refusal=refusal,
        back=reverse("tournaments:people", args=[event.pk]) if refusal else "",
        **_regulars(event),
    )


def _regulars(event: Tournament) -> dict[str, Any]:
    """Return the context for picking entrants from the roster of the event's league."""
    if not (event.league and event.takes_entries):
        return {}
    regulars = Regulars(event).not_entered()
    played_last = set() if event.is_league_final else Season(event.league).played_last(event)
    return {"regulars": regulars, "from_last_night": [each for each in regulars if each.pk in played_last]}


def _forms_for(entry: Entry, edited: EntryForm | EventForm | None) -> dict[str, EntryForm]:
    """Return the entry's forms by action. One that has just been refused keeps what was typed."""
    return {
        name: edited if isinstance(edited, form) and edited.entry == entry else form(entry)
        for name, form in ENTRY_FORMS.items()
    }


def _named(entries: list[Entry], find: str) -> list[Entry]:
    wanted = fold(find)
    return [entry for entry in entries if wanted in fold(entry.name)] if wanted else entries


@organisers_page
def log(request: HttpRequest, event: Tournament) -> HttpResponse:
    page = page_of(request, event_log.log_of(event))
    return render_event(request, event, "log", page=page, lines=event_log.log_lines(page))
