"""Serves the files that the stage is drawn from."""

from functools import cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from bouts.stage.poses import moves, poses_json
from bouts.stage.puppets import fighter_puppet, official_puppets
from common.errors import NotFound
from games.interface import Json
from registry.card_art.looks import likeness_named

_FOR_EVER = cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)


@require_safe
@gzip_page
@_FOR_EVER
def repertoire(request: HttpRequest) -> HttpResponse:
    """Serve what every stage needs: the poses, how they are used, and the officials."""
    return JsonResponse(_repertoire())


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


@cache
def _repertoire() -> Json:
    return {"poses": poses_json(), "officials": official_puppets(), **moves()}
