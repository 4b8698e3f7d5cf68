"""The public list of gyms and promoters, and each one's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.services.lookup import viewer
from common.web.paging import page_of
from registry.models import Organisation
from registry.organisations.access import is_manager, organisation_for
from registry.public.gyms import people_of
from registry.views.my_card.overview import search_text
from registry.views.public.pages import PAGE_SIZE, fighter_tile


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    user, name = viewer(request), search_text(request)
    context = {
        "name": name,
        "page": page_of(request, Organisation.objects.public().search(name)),
        "mine": user.organisations.all() if user else [],
    }
    return render(request, "registry/organisations/directory.html", context)


@require_safe
def organisation(request: HttpRequest, pk: int) -> HttpResponse:
    user = viewer(request)
    shown = organisation_for(user, pk)
    page = page_of(request, people_of(shown), PAGE_SIZE)
    context = {
        "organisation": shown,
        "is_manager": bool(user and is_manager(user, shown)),
        "page": page,
        "people": [fighter_tile(profile) for profile in page],
    }
    return render(request, "registry/organisations/organisation.html", context)
