from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from common.error_pages import show_refusal
from common.errors import Refused


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that the view had no better place for."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Django would redirect, and the client would follow with a GET that seems to succeed.
        if request.path.startswith("/api/") and request.method != "GET" and not request.path.endswith("/"):
            return show_refusal(request, Refused(f"Send this to {request.path}/", code="missing_slash"))
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return show_refusal(request, exception) if isinstance(exception, Refused) else None
