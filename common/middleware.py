from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from common.error_pages import show_refusal
from common.errors import Refused


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that the view had no better place for."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return show_refusal(request, exception) if isinstance(exception, Refused) else None
