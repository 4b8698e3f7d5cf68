"""Refuses malformed requests before any view sees them, and shows refusals as error pages."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from common.api.fields import MOST_ID
from common.errors import NotFound, Refused
from common.web.error_pages import show_refusal, show_without_session

_PAGE_METHODS = ("GET", "HEAD", "POST")
# The key of `request.META` under which the front puts its reason for not taking a request's body.
REFUSED_BODY = "ringside.refused_body"


def refused_bodies(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that shows why a body was refused, before anything can take it for an empty one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        refusal = request.META.get(REFUSED_BODY)
        return get_response(request) if refusal is None else show_without_session(request, refusal)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Refuses what no view should be asked, and shows a refusal that the view had no better place for."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not request.path.startswith("/api/") and request.method not in _PAGE_METHODS:
            return HttpResponseNotAllowed(_PAGE_METHODS)
        refusal = _missing_slash(request) or _nul(request) or _garbled_key(request)
        return show_refusal(request, refusal) if refusal else None

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, object]
    ) -> HttpResponse | None:
        """Refuse an address with a number larger than any id, since SQLite can fail a query that has it."""
        if any(isinstance(value, int) and value > MOST_ID for value in kwargs.values()):
            return show_refusal(request, NotFound(gettext("There is nothing at this address.")))
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return show_refusal(request, exception) if isinstance(exception, Refused) else None


def _missing_slash(request: HttpRequest) -> Refused | None:
    """Refuse an API write with no final slash. Django would redirect it to a GET that seems to succeed."""
    if request.path.startswith("/api/") and request.method != "GET" and not request.path.endswith("/"):
        return Refused(f"Send this to {request.path}/", code="missing_slash")
    return None


def _nul(request: HttpRequest) -> Refused | None:
    """Refuse an address that holds U+0000, since PostgreSQL fails any query that compares with it."""
    if "\0" in request.path:
        return NotFound(gettext("There is nothing at this address."))
    message = gettext("Text cannot hold the character U+0000.")
    for name, values in request.GET.lists():
        if "\0" in "".join([name, *values]):
            return Refused(f"{name}: {message}", code="invalid", fields={name: [message]})
    return None


def _garbled_key(request: HttpRequest) -> Refused | None:
    """Refuse an Authorization header that is not plain ASCII, since knox would fail on it."""
    key = request.META.get("HTTP_AUTHORIZATION", "")
    if request.path.startswith("/api/") and not (key.isascii() and key.isprintable()):
        return Refused("The Authorization header has a character that no key has.", code="invalid")
    return None
