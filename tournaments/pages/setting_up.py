"""The form that announces an event, and later changes it."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.lookup import actor
from bouts.hosting.hosted import HOSTINGS, MAIN_GAME, hosting_for
from common.errors import Refused
from tournaments import access
from tournaments.forms import Settings
from tournaments.models import Tournament
from tournaments.pages.base import show
from tournaments.pages.fields import controls, read_form
from tournaments.services import events


@require_http_methods(["GET", "POST"])
@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    blank = Tournament(game=hosting_for(request.GET.get("game", MAIN_GAME)).game.key)
    data, error = _posted(request, blank), None
    if request.method == "POST":
        try:
            return redirect(
                "tournaments:people", events.create(actor(request), data | {"game": blank.game}).pk
            )
        except Refused as refusal:
            error = refusal
    context = _form(blank, data, error) | {"hostings": HOSTINGS.values()}
    return render(request, "tournaments/new.html", context, status=error.status if error else 200)


@require_http_methods(["GET", "POST"])
@login_required
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    event = access.event_to_show(pk)
    access.require_organiser(event, actor(request))
    data, error = _posted(request, event), None
    if request.method == "POST":
        try:
            events.change(actor(request), pk, data)
        except Refused as refusal:
            error = refusal
        else:
            messages.success(request, "The settings are saved.")
            return redirect("tournaments:desk", pk)
    return show(request, event, "settings", error.status if error else 200, **_form(event, data, error))


def _posted(request: HttpRequest, event: Tournament) -> dict[str, Any]:
    data = read_form(Settings, request.POST) | read_form(event.hosting.event_form, request.POST)
    if data.get("starts_at"):
        # The script adds the viewer's offset from UTC on that day. Without it, the site's zone is meant.
        data["starts_at"] += request.POST.get("offset", "")
    return data


def _form(event: Tournament, posted: Mapping[str, Any], error: Refused | None) -> dict[str, Any]:
    values = {name: getattr(event, name) for name in Settings.Meta.fields} | event.choices | dict(posted)
    if posted.get("starts_at"):
        values["starts_at"] = posted["starts_at"][: len("2000-01-01T00:00")]
    errors = error.fields if error else {}
    changeable = None if event.is_ahead else events.CHANGEABLE_LATER
    return {
        "hosting": event.hosting,
        "form": controls(Settings, values, errors, changeable),
        "game_form": controls(event.hosting.event_form, values, errors, changeable).values(),
        "stored_start": None if posted else event.starts_at,
        "seats_tables": event.hosting.game.seats[-1] > 2,
        "refusal": error,
    }
