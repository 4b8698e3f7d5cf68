"""The page that starts the lesson, even for a visitor with no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.services.guests import log_in_as_guest
from accounts.services.lookup import viewer
from bouts.games.trading.lesson.services import start_lesson
from common.web import rate_limits


@require_http_methods(["GET", "HEAD", "POST"])
def lesson_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "bouts/trading/lesson.html")
    rate_limits.spend(request, "bouts")
    return redirect(start_lesson(viewer(request) or log_in_as_guest(request)))
