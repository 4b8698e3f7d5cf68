"""The health check, the page that creates the first administrator, and what every page knows of the site."""

from allauth.account.forms import SignupForm
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common import disk
from operations.models import Installation
from operations.services import first_administrator, site_pages


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Say whether the database answers and the disk has room."""
    room = disk.room()
    ready = room is not disk.Room.FULL
    try:
        Installation.objects.exists()
    except DatabaseError:
        ready = False
    trouble = {} if room is disk.Room.ENOUGH else {"disk": room}
    return JsonResponse({"ready": ready, **trouble}, status=200 if ready else 503)


@require_http_methods(["GET", "POST"])
@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    first_administrator.check_token(token)
    form = SignupForm(request.POST or None)
    if form.is_valid():
        login(request, first_administrator.appoint(token, lambda: form.save(request)))
        messages.success(request, gettext("The site is yours."))
        return redirect("admin:index")
    return render(request, "operations/setup.html", {"form": form})


def site_facts(request: HttpRequest) -> dict[str, object]:
    """Tell every template if this is a demo, which of its own pages are set, and if it sends mail."""
    return {"installation": SimpleLazyObject(site_pages.footer), "sends_mail": settings.SENDS_MAIL}
