"""Each game's how-to-play page, and its print-and-play PDF."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.module_loading import import_string
from django.views.decorators.http import require_safe

from bouts.games.hosted import ADAPTERS, MAIN_GAME, adapter_for
from common.background import run_aside_promptly
from common.web.downloads import download
from games.translation import cached_by_language


@require_safe
def page(request: HttpRequest, game: str = MAIN_GAME) -> HttpResponse:
    adapter = adapter_for(game)
    context = {"adapter": adapter, "adapters": ADAPTERS.values(), "rules_page": adapter.rules_page}
    return render(request, f"bouts/{game}/rules.html", context | adapter.rules_page.context())


@require_safe
def print_and_play(request: HttpRequest, game: str) -> HttpResponse:
    return download(f"{game}-print-and-play.pdf", _cached_pdf(adapter_for(game).rules_page.print_and_play))


@cached_by_language()
def _cached_pdf(function: str) -> bytes:
    draw: Callable[[], bytes] = import_string(function)
    return run_aside_promptly(draw)
