"""Each game's how-to-play page, and its print-and-play PDF."""

from collections.abc import Callable
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.module_loading import import_string
from django.views.decorators.http import require_safe

from bouts.games.hosted import HOSTINGS, MAIN_GAME, hosting_for
from common.background import run_aside
from common.web.downloads import download


@require_safe
def page(request: HttpRequest, game: str = MAIN_GAME) -> HttpResponse:
    hosting = hosting_for(game)
    context = {"hosting": hosting, "hostings": HOSTINGS.values(), "handbook": hosting.handbook}
    return render(request, f"bouts/{game}/rules.html", context | hosting.handbook.context())


@require_safe
def print_and_play(request: HttpRequest, game: str) -> HttpResponse:
    return download(f"{game}-print-and-play.pdf", _drawn(hosting_for(game).handbook.print_and_play))


@cache
def _drawn(function: str) -> bytes:
    draw: Callable[[], bytes] = import_string(function)
    return run_aside(draw)
