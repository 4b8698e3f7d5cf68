"""The decorators and the template context that all of an event's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.services.lookup import viewer
from tournaments.models import Tournament
from tournaments.reports.wording import format_line
from tournaments.services import access

View = Callable[..., HttpResponse]


def event_page(view: View) -> View:
    """Wrap a view so that it is given its event."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, pk: int, **more: Any) -> HttpResponse:
        # A page of release 1, left open through an upgrade, polls with this and needs today's scripts.
        if "Event-Version" in request.headers:
            return HttpResponseClientRefresh()
        return view(request, access.event_to_show(pk), **more)

    return page


def organisers_page(view: View) -> View:
    """Wrap a view as `event_page` does, and let only the event's organisers see it."""

    @login_required
    @event_page
    @wraps(view)
    def page(request: HttpRequest, event: Tournament, **more: Any) -> HttpResponse:
        access.require_organiser(event, viewer(request))
        return view(request, event, **more)

    return page


def render_event(
    request: HttpRequest, event: Tournament, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """Render one of an event's templates, with what its heading and tabs need."""
    user = viewer(request)
    common = {
        "event": event,
        "organises": access.organises(event, user),
        "me": access.own_entry(event, user),
        "format_line": format_line(event),
        "terms": event.adapter.describe_terms(event.terms),
        "has_bracket": event.plan.is_knockout or event.cut_without is not None,
    }
    return render(request, f"tournaments/{template}.html", common | context, status=status)
