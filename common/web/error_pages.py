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
    500: gettext_lazy("Down, but not out"),
    503: gettext_lazy("Down, but not out"),
}


class ServerError(Refused):
    """The site failed, through no fault of the request."""

    status = 500
    code = "server_error"


class DatabaseDown(Refused):
    """The database did not answer."""

    status = 503
    code = "unavailable"

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": "2"}


def show_refusal(request: HttpRequest, error: Refused) -> HttpResponse:
    """Show an error under the header that the person usually has."""
    return _show(request, error, knows_user=True)


def show_without_session(request: HttpRequest, error: Refused) -> HttpResponse:
    """Show an error without looking up who asked, since the user or the database may be what failed."""
    return _show(request, error, knows_user=False)


def _show(request: HttpRequest, error: Refused, *, knows_user: bool) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error.body(), status=error.status, headers=error.headers)
    context = {"heading": HEADINGS.get(error.status, gettext("That can't be done")), "error": error}
    page = render_to_string("common/error.html", context, request if knows_user else None)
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
        return show_without_session(request, DatabaseDown(detail))
    detail = gettext("Something went wrong on our side. It has been logged; please try again.")
    return show_without_session(request, ServerError(detail))
