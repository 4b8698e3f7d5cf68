"""The page that steps through a finished bout."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.services.lookup import viewer
from bouts.games.hosted import ADAPTERS
from bouts.live.notices import remark_text, remarks_between
from bouts.models import Status
from bouts.services.access import Viewpoint, bout_to_show, corners_open_to
from bouts.services.secrecy import require_revealed
from bouts.views.context import bout_context, result_context
from common.errors import Conflict


@require_safe
def replay(request: HttpRequest, pk: int, corner: int | None = None) -> HttpResponse:
    """Show one moment of a finished bout, drawn from its stored events."""
    bout, user = bout_to_show(pk), viewer(request)
    require_revealed(bout)
    if bout.status != Status.FINISHED:
        raise Conflict(_("A bout can be replayed once it is finished."))
    viewpoint = Viewpoint(bout, None) if corner is None else Viewpoint.from_corner(bout, user, corner)
    screen = ADAPTERS[bout.game].screen
    numbered = viewpoint.numbered_events()
    events = [event for _number, event in numbered]
    replay_pauses = screen.replay_pauses(events)
    step = Paginator(replay_pauses, 1).get_page(request.GET.get("step"))
    context = bout_context(viewpoint) | screen.replay(viewpoint, events, shown=step[0])
    context |= {"step": step, "corners": corners_open_to(bout, user)}
    last_numbers = [0, *(numbered[shown - 1][0] for shown in replay_pauses)]
    remarks = remarks_between(viewpoint, last_numbers[step.number - 1], last_numbers[step.number])
    context["notices"] = [remark_text(viewpoint, remark) for remark in remarks]
    if not step.has_next():
        context |= result_context(viewpoint)
    return render(request, "bouts/replay.html", context)
