"""The pages that create an event and change its settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts.services.lookup import actor
from bouts.games.hosted import ADAPTERS, MAIN_GAME, adapter_for
from common.api.requests import validated
from common.errors import Refused
from common.web.forms import add_refusal
from tournaments.leagues import access as league_access
from tournaments.leagues import nights
from tournaments.leagues.request_serializers import NewEventQuery
from tournaments.models import Tournament
from tournaments.services import access, events
from tournaments.views.base import render_event
from tournaments.views.settings_form import SettingsForm


@require_http_methods(["GET", "POST"])
@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    """Announce an event, which is a night of the league that the address names, if it names one."""
    user, league = actor(request), None
    if league_id := validated(NewEventQuery, request.GET).get("league"):
        league_access.require_organiser(league := league_access.league_to_show(league_id), user)
    blank = Tournament(game=adapter_for(request.GET.get("game", MAIN_GAME)).game.key, league=league)
    blank.name = nights.suggested_name(league) if league else ""
    form, refusal = SettingsForm(blank, request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            chosen = form.settings() | {"game": blank.game}
            event = nights.create_night(user, league.pk, chosen) if league else events.create(user, chosen)
        except Refused as error:
            add_refusal(form, refusal := error)
        else:
            return redirect("tournaments:people", event.pk)
    context = {"form": form, "refusal": refusal, "adapter": blank.adapter, "adapters": ADAPTERS.values()}
    return render(
        request, "tournaments/new.html", context | {"league": league}, status=_status(form, refusal)
    )


@require_http_methods(["GET", "POST"])
@login_required
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    event = access.event_to_show(pk)
    access.require_organiser(event, actor(request))
    form, refusal = SettingsForm(event, request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            events.change(actor(request), pk, form.settings())
        except Refused as error:
            add_refusal(form, refusal := error)
        else:
            messages.success(request, gettext("The settings are saved."))
            return redirect("tournaments:desk", pk)
    return render_event(request, event, "settings", _status(form, refusal), form=form, refusal=refusal)


def _status(form: SettingsForm, refusal: Refused | None) -> int:
    return refusal.status if refusal else 400 if form.errors else 200
