"""The pages on which an organiser starts a league, changes it and seeds its final, and their buttons."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.services.lookup import actor
from common.api.requests import validated
from common.errors import Forbidden, NotFound, Refused
from common.web import rate_limits
from common.web.forms import add_refusal
from common.web.paging import page_of
from games.text import fold
from tournaments.formats.plan import Format
from tournaments.leagues import access, actions, managing, nights
from tournaments.leagues.enrolment import can_play
from tournaments.leagues.forms import LeagueForm
from tournaments.leagues.pages import render_league
from tournaments.leagues.request_serializers import USUAL_FINAL, NewFinal, NewLeague, NewNight
from tournaments.leagues.season import Season
from tournaments.models import League, Phase
from tournaments.services import access as event_access
from tournaments.services.actions import Action
from tournaments.views.base import View
from tournaments.views.projector_and_print import LINKS_A_PAGE, is_local

_EVENTS_OFFERED = 50


def _organisers_view(view: View) -> View:
    """Wrap a view so that it is given its league, serves only its organisers, and counts their changes."""

    @login_required
    @wraps(view)
    def page(request: HttpRequest, pk: int, **more: Any) -> HttpResponse:
        league = access.league_to_show(pk)
        access.require_organiser(league, actor(request))
        if request.method == "POST":
            rate_limits.spend(request, "leagues")
        return view(request, league, **more)

    return page


@require_http_methods(["GET", "POST"])
@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    """Start a league: afresh, from an event as its first night, or as the next season of another."""
    user = actor(request)
    given = {name: request.GET[name] for name in ("first_night", "roster_from") if name in request.GET}
    origin = validated(NewLeague, given, partial=True)
    event = event_access.event_to_show(origin["first_night"]) if "first_night" in origin else None
    earlier = access.league_to_show(origin["roster_from"]) if "roster_from" in origin else None
    form = LeagueForm(earlier or League(), request.POST if request.method == "POST" else None)
    if form.is_valid():
        rate_limits.spend(request, "leagues")
        try:
            return redirect(managing.create(user, form.settings() | origin))
        except Refused as error:
            add_refusal(form, error)
    context = {"form": form, "event": event, "earlier": earlier}
    return render(request, "tournaments/leagues/new.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "POST"])
@_organisers_view
def settings(request: HttpRequest, league: League) -> HttpResponse:
    form = LeagueForm(league, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            managing.change(actor(request), league.pk, form.settings())
        except Refused as error:
            add_refusal(form, error)
        else:
            messages.success(request, gettext("The settings are saved."))
            return redirect(league)
    lone = actor(request).organised.filter(league=None).exclude(status=Phase.CANCELLED)
    return render_league(
        request,
        league,
        "settings",
        400 if form.errors else 200,
        form=form,
        season=Season(league),
        lone_events=lone.only("name", "starts_at", "created_at")[:_EVENTS_OFFERED],
        organisers=league.organisers.order_by("username"),
    )


@require_http_methods(["GET", "POST"])
@_organisers_view
def final(request: HttpRequest, league: League) -> HttpResponse:
    season, refusal = Season(league), None
    rows = [each for each in season.rows if can_play(each.member)]
    ticked = [str(each.member.pk) for each in rows[:USUAL_FINAL]]
    if request.method == "POST":
        ticked = request.POST.getlist("members")
        try:
            asked = validated(NewFinal, request.POST.dict() | {"members": ticked})
            return redirect("tournaments:people", nights.seed_final(actor(request), league.pk, **asked).pk)
        except Refused as error:
            refusal = error
    return render_league(
        request,
        league,
        "final",
        refusal.status if refusal else 200,
        season=season,
        rows=[(each, str(each.member.pk) in ticked) for each in rows],
        formats=Format.choices,
        refusal=refusal,
    )


@require_safe
@_organisers_view
def links(request: HttpRequest, league: League) -> HttpResponse:
    """Show each guest's private link as a QR code, to print and hand out once for the season."""
    members = league.members.filter(merged_into=None).select_related("user")
    guests = sorted((member for member in members if member.is_guest), key=lambda member: fold(member.name))
    context = {
        "event": league,
        "page": page_of(request, guests, LINKS_A_PAGE),
        "is_local": is_local(league.link),
        "back": reverse("tournaments:league_roster", args=[league.pk]),
    }
    return render(request, "tournaments/links.html", context)


@require_POST
@_organisers_view
def add_night(request: HttpRequest, league: League) -> HttpResponse:
    def add() -> HttpResponse:
        asked = validated(NewNight, request.POST)
        night = nights.add_night(actor(request), league.pk, **asked)
        return redirect(league) if asked else redirect("tournaments:people", night.pk)

    return _attempt(request, add, redirect(league))


@require_POST
@_organisers_view
def delete(request: HttpRequest, league: League) -> HttpResponse:
    managing.delete(actor(request), league.pk)
    messages.success(request, gettext("The league is deleted. Its events are still here."))
    return redirect("tournaments:leagues")


@require_POST
@_organisers_view
def on_league(request: HttpRequest, league: League, name: str) -> HttpResponse:
    back = redirect("tournaments:league_settings", league.pk)
    # Somebody who dismisses themselves can no longer open the settings.
    is_leaving = name == "dismiss" and request.POST.get("username") == actor(request).username
    return _run_action(
        request, actions.ON_LEAGUE, name, [league.pk], redirect(league) if is_leaving else back
    )


@require_POST
@_organisers_view
def on_member(request: HttpRequest, league: League, member_id: int, name: str) -> HttpResponse:
    member = access.member_in(league, member_id)
    back = redirect("tournaments:league_roster", league.pk) if name == "remove" else redirect(member)
    return _run_action(request, actions.ON_MEMBER, name, [league.pk, member_id], back)


def _run_action(
    request: HttpRequest, table: Mapping[str, Action], name: str, ids: list[int], back: HttpResponse
) -> HttpResponse:
    if name not in table:
        raise NotFound(gettext("There is no such action."))
    action = table[name]

    def run() -> HttpResponse:
        action.service(actor(request), *ids, **validated(action.serializer, request.POST))
        messages.success(request, action.done)
        return back

    return _attempt(request, run, back)


def _attempt(request: HttpRequest, change: Callable[[], HttpResponse], back: HttpResponse) -> HttpResponse:
    """Return the change's own reply, or if it is refused, go back and say why."""
    try:
        return change()
    except (Forbidden, NotFound):
        raise
    except Refused as error:
        messages.error(request, error.detail)
        return back
