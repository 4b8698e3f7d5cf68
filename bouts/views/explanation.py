"""The part of a page that tells one moment of a bout in full, which a table fetches when it is asked for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.services.lookup import viewer
from bouts.games.hosted import ADAPTERS
from bouts.services.access import Viewpoint
from common.errors import NotFound


@require_safe
@never_cache
def explain(request: HttpRequest, pk: int, moment: str) -> HttpResponse:
    viewpoint = Viewpoint.at_table(pk, viewer(request))
    adapter = ADAPTERS[viewpoint.bout.game]
    context = adapter.screen.explanation(viewpoint, moment) if viewpoint.bout.has_table else None
    if context is None:
        raise NotFound(_("This bout has had no such exchange."))
    return render(request, adapter.templates["explanation"], context)
