from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.lookup import actor
from registry.services.access import kept_profile


@login_required
def mine(request: HttpRequest) -> HttpResponse:
    return render(request, "registry/mine/overview.html", {"profile": kept_profile(actor(request))})
