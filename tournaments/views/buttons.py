"""The views to which an event's buttons and forms post, and a guest's private link."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from rest_framework.serializers import Serializer

from accounts.services.lookup import actor, viewer
from common.api.requests import validated
from common.errors import Forbidden, NotFound, Refused
from common.front.limits import takes_files
from common.web import rate_limits
from tournaments import presenters
from tournaments.api import request_serializers
from tournaments.leagues import nights
from tournaments.models import Entry
from tournaments.services import access, actions, entries, guest_list, guests
from tournaments.services.actions import Action
from tournaments.services.voiding import ASK, Unconfirmed
from tournaments.views import organiser, public
from tournaments.views.base import render_event
from tournaments.views.forms import (
    ENTRY_FORMS,
    EVENT_FORMS,
    EntryForm,
    EventForm,
    GuestListForm,
    require_valid,
)
from tournaments.views.result_form import ResultForm

_SKIPS_SHOWN = 10


@require_POST
@login_required
def on_event(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    if name not in EVENT_FORMS:
        return _run_action(request, actions.ON_EVENT, name, request.POST.copy, pk)
    form = EVENT_FORMS[name](access.event_to_show(pk), request.POST)
    return _run_action(request, actions.ON_EVENT, name, form.as_request, pk, edited=form)


@require_POST
@login_required
def on_entry(request: HttpRequest, pk: int, entry_id: int, name: str) -> HttpResponse:
    if name not in ENTRY_FORMS:
        return _run_action(request, actions.ON_ENTRY, name, request.POST.copy, pk, entry_id)
    event = access.event_to_show(pk)
    access.require_organiser(event, actor(request))
    entry = access.entry_in(event, entry_id)
    if name == "seed":
        # Before the start a seed is provisional, and only the roster knows it.
        entry = next(each for each in presenters.roster(event) if each == entry)
    form = ENTRY_FORMS[name](entry, request.POST)
    return _run_action(
        request, actions.ON_ENTRY, name, lambda: require_valid(form), pk, entry_id, edited=form
    )


@require_POST
@login_required
def on_match(request: HttpRequest, pk: int, match_id: int, name: str) -> HttpResponse:
    if name == "reopen":
        return _run_action(request, actions.ON_MATCH, name, request.POST.copy, pk, match_id)
    event = access.event_to_show(pk)
    [match] = presenters.shown_matches(event, [access.match_in(event, match_id)])
    form = ResultForm(event, match, request.POST)
    return _run_action(request, actions.ON_MATCH, name, form.as_request, pk, match_id)


@require_POST
@login_required
def join(request: HttpRequest, pk: int) -> HttpResponse:
    event = access.event_to_show(pk)
    try:
        entry = entries.join(actor(request), pk, request.POST)
    except Forbidden:
        raise
    except Refused as error:
        messages.error(request, error.detail)
    else:
        if entry.lineup_name:
            messages.success(request, gettext("You have entered “%(name)s”.") % {"name": entry.lineup_name})
    return redirect(event)


@require_POST
@login_required
@takes_files(guest_list.LIMITS.bytes)
def add_guests(request: HttpRequest, pk: int) -> HttpResponse:
    event = access.event_to_show(pk)
    access.require_organiser(event, actor(request))
    rate_limits.spend(request, "imports")
    form = GuestListForm(event, request.POST, request.FILES)
    try:
        values = _service_arguments(request_serializers.Guests, form.as_request())
        outcome = guests.add_guests(actor(request), pk, **values)
    except Unconfirmed as preview:
        return _confirmation_page(request, pk, preview)
    except Refused as error:
        return organiser.people_page(request, event, error, form)
    added = ngettext("%(count)s guest added.", "%(count)s guests added.", len(outcome.added))
    messages.success(request, added % {"count": f"{len(outcome.added):,}"})
    notes = [gettext("Line %(line)d was skipped. %(reason)s") % row for row in outcome.skipped[:_SKIPS_SHOWN]]
    if more := len(outcome.skipped[_SKIPS_SHOWN:]):
        notes.append(gettext("%(count)s more were skipped too.") % {"count": f"{more:,}"})
    for note in [*outcome.warnings, *notes]:
        messages.warning(request, note)
    return redirect("tournaments:people", pk)


@require_POST
@login_required
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    rate_limits.spend(request, "leagues")
    return redirect("tournaments:people", nights.copy_event(actor(request), pk).pk)


@never_cache
@require_http_methods(["GET", "POST"])
def guest(request: HttpRequest, key: str) -> HttpResponse:
    """Log a guest in by their private link, once they press a button.

    Opening the link is not enough, since chat apps fetch a link to preview it.
    """
    entry = access.guest_by_key(key)
    place = entry.tournament if isinstance(entry, Entry) else entry.league
    if viewer(request) != entry.user:
        if request.method == "GET":
            return render(request, "tournaments/guest.html", {"entry": entry, "place": place})
        login(request, entry.user)
    return redirect(place)


def _run_action(
    request: HttpRequest,
    table: Mapping[str, Action],
    name: str,
    read: Callable[[], Mapping[str, Any]],
    *ids: int,
    edited: EntryForm | EventForm | None = None,
) -> HttpResponse:
    """Run the named action, and reply with its preview, its refusal or a redirect to the page."""
    if name not in table:
        raise NotFound(gettext("There is no such action."))
    action = table[name]
    try:
        action.service(actor(request), *ids, **_service_arguments(action.serializer, read()))
    except Unconfirmed as preview:
        return _confirmation_page(request, ids[0], preview)
    except (Forbidden, NotFound):
        raise
    except Refused as error:
        # These two pages have forms to fill in, so they come back with what was typed.
        if _return_path(request, ids[0]).startswith(reverse("tournaments:people", args=ids[:1])):
            return organiser.people_page(request, access.event_to_show(ids[0]), error, edited)
        messages.error(request, error.detail)
        if table is actions.ON_MATCH:
            return public.match_page(request, access.event_to_show(ids[0]), ids[1], error.status)
    else:
        if action.done:
            messages.success(request, action.done)
    return redirect(_return_path(request, ids[0]))


def _service_arguments(serializer: type[Serializer[Any]], posted: Mapping[str, Any]) -> dict[str, Any]:
    """Return the checked values. Unlike a program, a page always previews what a change would cost."""
    values = validated(serializer, posted)
    return {"confirm": ASK} | values if issubclass(serializer, request_serializers.Consent) else values


def _confirmation_page(request: HttpRequest, pk: int, preview: Unconfirmed) -> HttpResponse:
    """Show a change's preview, with a form that posts the same request again to confirm it."""
    again = [(name, value) for name, values in request.POST.lists() for value in values if name != "confirm"]
    event = access.event_to_show(pk)
    return render_event(
        request, event, "confirm", preview=preview, again=again, back=_return_path(request, pk)
    )


def _return_path(request: HttpRequest, pk: int) -> str:
    """Return the path on this site that the form came from, or else the event's."""
    back = request.POST.get("next", "")
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return back if is_here else access.event_to_show(pk).get_absolute_url()
