"""Lets any site frame an embed, and keeps cookies away from it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from common.errors import Refused

ROOT = "embed/"

View = Callable[..., HttpResponseBase]


def without_cookies(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Return middleware that takes the cookies off every request for an embed, and off its reply.

    It stands outside all that reads a cookie. `?lang=` takes the place of the one that chooses a language.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(f"/{ROOT}"):
            return get_response(request)
        request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: request.GET.get("lang", "")}
        response = get_response(request)
        response.cookies.clear()
        return response

    return middleware


def frameable(view: View) -> View:
    """Let any site frame a view. A refusal is shown in the frame too, without the site's menus."""

    @wraps(view)
    def framed(request: HttpRequest, **named: Any) -> HttpResponseBase:
        try:
            return view(request, **named)
        except Refused as error:
            page = render_to_string("embeds/refused.html", {"title": error.detail})
            return HttpResponse(page, status=error.status, headers=error.headers)

    # The directive is left out, since even `*` would refuse a page that is opened from a file.
    return require_safe(xframe_options_exempt(csp_replace({"frame-ancestors": None})(framed)))
