"""Shows an error as a page for people, or in the API's shape for programs."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_lazy

from common.disk import DiskFull, is_disk_full
from common.errors import Forbidden, NotFound, Refused

HEADINGS = {
    403: gettext_lazy("Not your corner"),
    404: gettext_lazy("Nothing here"),
    408: gettext_lazy("Out of time"),
    409: gettext_lazy("Things have moved on"),
    410: gettext_lazy("Retired"),
    413: gettext_lazy("Over the weight limit"),
    429: gettext_lazy("Take a breather"),
    503: gettext_lazy("Down, but not out"),
}


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def show_refusal(request: HttpRequest, error: Refused) -> HttpResponse:
    if _wants_json(request):
        return JsonResponse(error.body(), status=error.status, headers=error.headers)
    context = {"heading": HEADINGS.get(error.status, gettext("That can't be done")), "error": error}
    page = render_to_string("common/error.html", context, request)
    return HttpResponse(page, status=error.status, headers=error.headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = gettext(
        "The request is malformed, too large, or addressed to a host name that this site does not serve."
    )
    return show_without_session(request, Refused(detail, code="bad_request"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show_refusal(request, Forbidden(gettext("Your account is not allowed to do that.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show_refusal(
        request, NotFound(gettext("There is nothing at this address, or it is not yours to see."))
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if is_disk_full(sys.exception()):
        return show_without_session(request, DiskFull())
    if isinstance(sys.exception(), OperationalError):
        detail = gettext("The site cannot reach its database just now. Please try again in a moment.")
        response = show_without_session(request, Refused(detail, code="unavailable"), 503)
        response["Retry-After"] = "2"
        return response
    detail = gettext("Something went wrong on our side. It has been logged; please try again.")
    return show_without_session(request, Refused(detail, code="server_error"), 500)


def show_without_session(request: HttpRequest, error: Refused, status: int | None = None) -> HttpResponse:
    """Show an error without looking up who asked, since the user or the database may be what failed."""
    status = status or error.status
    if _wants_json(request):
        return JsonResponse(error.body(), status=status, headers=error.headers)
    page = render_to_string(
        "common/error.html", {"heading": HEADINGS.get(status, HEADINGS[503]), "error": error}
    )
    return HttpResponse(page, status=status, headers=error.headers)
