"""The page on which anybody chooses a language, and the middleware that applies an account's choice."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from accounts.services import languages
from accounts.services.lookup import viewer
from common.web import rate_limits
from common.web.languages import is_english_only, remember_language


@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    """Keep a choice in the browser, and in the account if there is one. The footer's links post here too."""
    user = viewer(request)
    if request.method != "POST":
        chosen = (user and languages.chosen_by(user)) or request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        return render(request, "accounts/language.html", {"chosen": chosen})
    language = request.POST.get("language", "")
    languages.require_offered(language)
    if user:
        rate_limits.spend(request, "languages")
        languages.choose(user, language)
        if not language:
            request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
            languages.note_browser_language(user, translation.get_language_from_request(request))
    response = (
        HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect("accounts:language")
    )
    remember_language(response, language)
    return response


def accounts_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Return middleware that shows pages in the language that the account chose, on any browser.

    The choice is copied to the browser's cookie. Images and PDFs go by that, and so are spared looking up
    the session.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_english_only(request) or not request.path.endswith("/"):
            return get_response(request)
        if language := _accounts_choice(request):
            translation.activate(language)  # `browsers_language` takes it off the thread again.
        response = get_response(request)
        # The view may have logged somebody in, or changed the choice.
        language = _accounts_choice(request)
        if language and language != request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
            remember_language(response, language)
        return response

    return middleware


def _accounts_choice(request: HttpRequest) -> str:
    user = viewer(request)
    return languages.chosen_by(user) if user else ""
