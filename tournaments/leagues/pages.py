"""A league's pages, which anybody may read: the list, the table, the roster and how each member scored."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.services.lookup import viewer
from common.web import rate_limits
from common.web.paging import page_of
from games.text import fold
from tournaments.leagues import access, wording
from tournaments.leagues.season import Season
from tournaments.models import League, LeagueMember, Phase
from tournaments.views.public import podium


def render_league(
    request: HttpRequest, league: League, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """Render one of a league's templates, with what its heading and tabs need."""
    common = {"league": league, "organises": access.organises(league, viewer(request))}
    return render(request, f"tournaments/leagues/{template}.html", common | context, status=status)


@require_safe
def leagues(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    played = Count("events", filter=Q(events__status=Phase.FINISHED, events__is_league_final=False))
    rows = access.leagues_to_list(user).annotate(nights_played=played).order_by("-id")
    if user:
        rows = rows.alias(is_own=access.involving(user)).order_by("-is_own", "-id")
    return render(request, "tournaments/leagues/list.html", {"page": page_of(request, rows, 24)})


@require_safe
def table(request: HttpRequest, pk: int) -> HttpResponse:
    season, user = Season(access.league_to_show(pk)), viewer(request)
    open_events = [event for event in season.events if event.status != Phase.FINISHED]
    return render_league(
        request,
        season.league,
        "table",
        season=season,
        page=page_of(request, season.rows),
        rules=wording.rules_in_words(season.league),
        next_event=open_events[0] if open_events else None,
        mine=season.row_of(season.member_of.get(user.pk)) if user else None,
        podium=podium(season.final) if season.final else [],
        organisers=season.league.organisers.order_by("username"),
    )


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse:
    rate_limits.spend(request, "exports")
    return wording.table_file(access.league_to_show(pk))


@require_safe
def roster(request: HttpRequest, pk: int) -> HttpResponse:
    season = Season(access.league_to_show(pk))
    members, played = _unmerged(season), {each.member: len(each.row.scores) for each in season.rows}
    names = Counter(fold(member.name) for member in members)
    page = page_of(request, members)
    people = [(member, played.get(member, 0), names[fold(member.name)] > 1) for member in page]
    return render_league(request, season.league, "roster", page=page, people=people)


@require_safe
def member(request: HttpRequest, pk: int, member_id: int) -> HttpResponse:
    season = Season(league := access.league_to_show(pk))
    member = access.member_in(league, member_id)
    if member.merged_into:
        return redirect(member.merged_into)
    shown = season.row_of(member.pk)
    cells = shown.cells if shown else []
    nights_played = {each.member: list(each.row.scores) for each in season.rows}
    level = [each for each in season.rows if shown and each.row.points == shown.row.points]
    others = [other for other in _unmerged(season) if other != member and other.user.is_active]
    return render_league(
        request,
        league,
        "member",
        member=member,
        shown=shown,
        workings=[(cell, wording.terms_of(league, cell.score)) for cell in cells if cell.score],
        level=level if len(level) > 1 else [],
        rules=wording.rules_in_words(league),
        merged=[other for other in season.members.values() if other.merged_into_id == member.pk],
        others=[(other, nights_played.get(other)) for other in others],
    )


def _unmerged(season: Season) -> list[LeagueMember]:
    members = (member for member in season.members.values() if member.merged_into_id is None)
    return sorted(members, key=lambda member: (fold(member.name), member.pk))
