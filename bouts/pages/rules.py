"""The how-to-play page and the print-and-play PDF of each game that has a handbook."""

from collections.abc import Callable
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.module_loading import import_string
from django.views.decorators.http import require_safe

from bouts.hosting.hosted import HANDBOOKS, HOSTINGS
from common.background import run_aside
from common.downloads import download


def routes() -> list[URLPattern]:
    views = {"": (page, "rules"), "print-and-play.pdf": (print_and_play, "pdf")}
    return [
        path(f"rules/{game}/{tail}", view, {"game": game}, name=f"{game}_{name}")
        for game in HANDBOOKS
        for tail, (view, name) in views.items()
    ]


@require_safe
def page(request: HttpRequest, game: str) -> HttpResponse:
    handbook = HANDBOOKS[game]
    context = {"hosting": HOSTINGS[game], "handbook": handbook, "pdf_page": f"bouts:{game}_pdf"}
    return render(request, f"bouts/{game}/rules.html", context | handbook.context())


@require_safe
def print_and_play(request: HttpRequest, game: str) -> HttpResponse:
    return download(f"{game}-print-and-play.pdf", _drawn(HANDBOOKS[game].print_and_play))


@cache
def _drawn(function: str) -> bytes:
    draw: Callable[[], bytes] = import_string(function)
    return run_aside(draw)
