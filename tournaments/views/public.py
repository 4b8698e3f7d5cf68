"""The pages that anybody may read."""

import json
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from accounts.services.lookup import viewer
from common.web import rate_limits
from common.web.paging import page_of
from tournaments import presenters
from tournaments.api.serializers import export
from tournaments.formats.match import Bracket
from tournaments.models import Entry, EntryStatus, Phase, Tournament
from tournaments.models.entry import ABSENT_STATUSES
from tournaments.presenters import ShownMatch, ShownStanding
from tournaments.reports import exports
from tournaments.reports.tiebreak_explanations import explain_standing
from tournaments.reports.wording import group_name
from tournaments.services import access
from tournaments.services.top_cut import places_in_cut, qualifiers
from tournaments.views import bracket_layout
from tournaments.views.base import event_page, render_event
from tournaments.views.result_form import CARD_ROUNDS, ResultForm

_OVERVIEW_ROWS = 8
_TABS = {"": [Phase.SIGN_UP, Phase.CHECK_IN, Phase.RUNNING], "finished": [Phase.FINISHED]}


@require_safe
def events(request: HttpRequest) -> HttpResponse:
    user, tab = viewer(request), request.GET.get("show", "")
    rows = listable = access.events_to_list().filter(access.listable_to(user))
    if tab == "mine" and user:
        rows = rows.filter(access.involving(user))
    else:
        tab = tab if tab in _TABS else ""
        rows = rows.filter(status__in=_TABS[tab])
    context = {
        "page": page_of(request, rows, 24),
        "tab": tab,
        "latest": [] if tab else listable.filter(status=Phase.FINISHED)[:3],
    }
    return render(request, "tournaments/list.html", context)


@event_page
def overview(request: HttpRequest, event: Tournament) -> HttpResponse:
    user = viewer(request)
    me, table, playing = access.own_entry(event, user), event.ranking, presenters.being_played(event)
    context: dict[str, Any] = {
        "podium": podium(event),
        "leaders": presenters.shown_standings(event, table[:_OVERVIEW_ROWS]),
        "playing": presenters.shown_matches(event, playing[: 2 * _OVERVIEW_ROWS]),
        "playing_count": playing.count(),
        "field": access.entries_of(event).filter(status=EntryStatus.ENTERED),
        "organisers": event.organisers.order_by("username"),
        "entry_form": event.adapter.templates["entry"] if event.adapter.entry_form().fields else None,
        **event.adapter.form_context(user, event.terms),
    }
    if me:
        context |= {
            "my_standing": next((row for row in table if row.entrant == me.pk), None),
            "my_list": presenters.lineup_of(event, me, user),
            "values": {name: str(choice) for name, choice in me.lineup_choices.items()},
            "my_caution": presenters.caution_for(event, me, user),
        }
        if event.status == Phase.RUNNING:
            context["my_last"] = presenters.last_match(event, me)
            if match := presenters.next_match(event, me):
                context |= _result_context(request, event, match, ResultForm(event, match))
    else:
        context["has_guests"] = presenters.has_guests(event)
    return render_event(request, event, "overview", **context)


def podium(event: Tournament) -> list[ShownStanding]:
    """Return the top three places of a finished event, without anybody who was disqualified."""
    if event.status != Phase.FINISHED:
        return []
    top = presenters.shown_standings(
        event, (row for row in event.ranking[:4] if row.place and row.place <= 3)
    )
    return [each for each in top if each.entry.status != EntryStatus.DISQUALIFIED]


@event_page
def bracket(request: HttpRequest, event: Tournament) -> HttpResponse:
    return render_event(request, event, "bracket", **bracket_context(event, request.GET.dict()))


def bracket_context(event: Tournament, query: Mapping[str, object]) -> dict[str, Any]:
    """Return the trees that the query asks for, and the matches that are drawn in them, by key."""
    foreseen = presenters.provisional_draw(event)
    rows = {row.key: row for row in event.matches.exclude(bracket__in=[Bracket.SWISS, Bracket.GROUP])}
    matches = [each.match for each in foreseen] or [row.as_match() for row in rows.values()]
    trees = list(bracket_layout.trees(matches, query))
    visible = [
        m
        for each in trees
        for column in each.columns
        for m in column.matches
        if not bracket_layout.is_blank(m)
    ]
    drawn = foreseen or presenters.shown_matches(event, (rows[m.key] for m in visible))
    return {"trees": trees, "drawn": {each.match.key: each for each in drawn}}


@event_page
def matches(request: HttpRequest, event: Tournament) -> HttpResponse:
    rows = presenters.matches_in_order(event)
    titles = [
        row["title"] for row in rows.order_by().values("bracket", "title").annotate(n=Min("id")).order_by("n")
    ]
    titles = list(dict.fromkeys(titles))
    current = rows.filter(ready=True).first() or rows.filter(result__isnull=False).last()
    title = request.GET.get("round", "")
    if title not in titles:
        title = current.title if current else ""
    page = page_of(request, rows.filter(title=title).order_by("bracket", "position"))
    return render_event(
        request,
        event,
        "matches",
        titles=titles,
        title=title,
        page=page,
        shown=presenters.shown_matches(event, page),
    )


@event_page
def standings(request: HttpRequest, event: Tournament) -> HttpResponse:
    if not event.standings:
        return render_event(request, event, "entrants", page=page_of(request, presenters.roster(event)))
    table, groups = event.ranking, {}
    left_out = event.cut_without
    if left_out is None:
        left_out = event.entries.filter(status__in=ABSENT_STATUSES).values_list("pk", flat=True)
    going_on = set(qualifiers(event, table, set(left_out)) if event.cut else [])
    if event.groups > 1:
        groups = {str(group): group_name(group) for group in range(1, event.groups + 1)}
    if (group := request.GET.get("group")) in groups:
        table = sorted((row for row in table if str(row.group) == group), key=lambda row: row.rank)
    page = page_of(request, table)
    context: dict[str, Any] = {
        "page": page,
        "last_in_the_cut": next((row.entrant for row in table[::-1] if row.entrant in going_on), None),
        "rows": presenters.shown_standings(event, page),
        "groups": groups,
        "group": groups.get(group or ""),
    }
    return render_event(request, event, "standings", **context)


@event_page
def entry(request: HttpRequest, event: Tournament, entry_id: int) -> HttpResponse:
    entry: Entry = access.entry_in(event, entry_id)
    return render_event(
        request,
        event,
        "entry",
        entry=entry,
        standing=next((row for row in event.ranking if row.entrant == entry.pk), None),
        shown=presenters.shown_matches(
            event, presenters.with_entry(presenters.matches_in_order(event), [entry.pk])
        ),
        place_in_cut=places_in_cut(event).get(entry.pk),
        lineup_name=presenters.lineup_name_of(event, entry, viewer(request)),
        workings=explain_standing(event, entry),
        lineup=presenters.lineup_of(event, entry, viewer(request)),
    )


@event_page
def match(request: HttpRequest, event: Tournament, match_id: int) -> HttpResponse:
    return match_page(request, event, match_id)


def match_page(request: HttpRequest, event: Tournament, match_id: int, status: int = 200) -> HttpResponse:
    """Render a match with its result form, which keeps whatever was posted and refused."""
    row = access.match_in(event, match_id)
    [each] = presenters.shown_matches(event, [row])
    # Places that were typed before the table changed may have been meant for other players.
    keeps_typed = len(row.sides) == 2 or request.POST.get("version") == str(row.version)
    form = ResultForm(event, each, (request.POST or None) if keeps_typed else None)
    context = {"cards": form.card_names, "card_rounds": CARD_ROUNDS, "scored": form.initial}
    return render_event(
        request, event, "match", status, **_result_context(request, event, each, form), **context
    )


@event_page
def export_json(request: HttpRequest, event: Tournament) -> HttpResponse:
    rate_limits.spend(request, "exports")
    with translation.override(settings.LANGUAGE_CODE):
        return exports.file_of(event, "results.json", json.dumps(export(event), cls=DjangoJSONEncoder))


@event_page
def export_csv(request: HttpRequest, event: Tournament, table: str) -> HttpResponse:
    rate_limits.spend(request, "exports")
    return exports.csv_reply(event, table)


def _result_context(
    request: HttpRequest, event: Tournament, each: ShownMatch, form: ResultForm
) -> dict[str, Any]:
    user, reports = viewer(request), presenters.reports_on(event, each, viewer(request))
    return {
        "each": each,
        "result_form": form,
        "reports": reports,
        "has_reported": any(report.entry.user == user for report, _ in reports),
    }
