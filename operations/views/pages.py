from allauth.account.forms import SignupForm
from django.contrib import messages
from django.contrib.auth import login
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.lookup import viewer
from bouts import listings
from bouts.hosting.hosted import HOSTINGS
from operations import first_administrator
from operations.headliners import headliners
from operations.models import Installation

BOUTS_SHOWN = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    context = {
        "headliners": headliners(),
        "hostings": HOSTINGS.values(),
        "your_move": listings.your_move(user)[:BOUTS_SHOWN] if user else [],
        "results": listings.recent_results()[:BOUTS_SHOWN],
    }
    return render(request, "operations/home.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Installation.objects.exists()
    except DatabaseError:
        return JsonResponse({"ready": False}, status=503)
    return JsonResponse({"ready": True})


@require_http_methods(["GET", "POST"])
@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    first_administrator.check_token(token)
    form = SignupForm(request.POST or None)
    if form.is_valid():
        login(request, first_administrator.appoint(token, lambda: form.save(request)))
        messages.success(request, "The site is yours.")
        return redirect("admin:index")
    return render(request, "operations/setup.html", {"form": form})
