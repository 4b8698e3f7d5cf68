"""Serves the files that the stage is drawn from, and the image of a result."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from bouts.games.hosted import ADAPTERS
from bouts.presenters import ending_name
from bouts.services.access import Viewpoint, bout_to_show
from bouts.services.secrecy import require_revealed
from bouts.stage.links import poster_url
from bouts.stage.poster import Result, poster_jpeg
from bouts.stage.puppets import fighter_puppet, repertoire
from bouts.views.context import result_context
from common.background import run_aside_promptly
from common.errors import NotFound
from common.web import rate_limits
from registry.card_art.looks import likeness_named

_FOR_EVER = cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)

# A player may change their name or leave, and a fighter withdraw their look.
_BRIEFLY = cache_control(private=True, max_age=10 * 60)


@require_safe
@gzip_page
@_FOR_EVER
def poses(request: HttpRequest) -> HttpResponse:
    return JsonResponse(repertoire())


@require_safe
@gzip_page
@_FOR_EVER
def puppet(request: HttpRequest, name: str) -> HttpResponse:
    """Serve the figure of a fighter with one look. Its name says nothing of whose look it is."""
    try:
        likeness = likeness_named(name)
    except ValueError:
        raise NotFound(_("There is no such figure.")) from None
    return JsonResponse(fighter_puppet(likeness))


@require_safe
@_BRIEFLY
def poster(request: HttpRequest, pk: int) -> HttpResponse:
    """Serve the image of a finished bout's result. It shows only what a spectator may see."""
    rate_limits.spend(request, "images")
    bout = bout_to_show(pk)
    viewpoint, adapter = Viewpoint(bout, None), ADAPTERS[bout.game]
    require_revealed(bout)
    if poster_url(bout) is None:
        raise NotFound(_("Only a finished bout of a game that is fought in the ring has a poster."))
    outcome = result_context(viewpoint)
    judges = outcome["judges"] if outcome["went_to_the_cards"] else []
    result = Result(
        game=adapter.game.name,
        ending=ending_name(bout),
        players=viewpoint.names,
        likenesses=adapter.screen.cast(viewpoint).likenesses,
        winner=outcome["winner"] and outcome["winner"].number,
        cards=[(judge["name"], judge["red"], judge["blue"]) for judge in judges],
    )
    headers = {"Content-Disposition": f'inline; filename="ringside-bout-{pk}.jpg"'}
    return HttpResponse(run_aside_promptly(poster_jpeg, result), "image/jpeg", headers=headers)
