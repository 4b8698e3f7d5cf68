"""Answers each request in its browser's language, and tells caches that it does."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def is_english_only(request: HttpRequest) -> bool:
    """Say whether this is for the admin, which is not translated, or the API, where programs compare text."""
    return request.path.startswith(("/admin/", "/api/"))


def browsers_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that goes by the language cookie, or else by Accept-Language.

    Django's own would leave the language on the thread, and tell no cache about the cookie.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_english_only(request):
            with translation.override(settings.LANGUAGE_CODE):
                return get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            response = get_response(request)
            # What is kept for ever has its language in its address.
            if "immutable" not in response.get("Cache-Control", ""):
                response.setdefault("Content-Language", active_language())
                patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def remember_language(response: HttpResponse, language: str) -> None:
    """Have the browser keep a choice of language, or forget its choice if this is empty."""
    if not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
