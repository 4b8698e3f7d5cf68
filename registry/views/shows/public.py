"""Shows the lists of shows, and each show's poster."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.services.lookup import viewer
from common.web.links import public_url
from common.web.paging import page_of
from registry.models import Organisation, Show
from registry.organisations.access import is_manager
from registry.shows.access import visible_shows
from registry.shows.posters import Names, headings_of, poster_of, with_results
from registry.shows.records import published_results

SHOWS_A_PAGE = 24


@require_safe
def shows(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    own = user.organisations.promoters() if user else []
    return render(request, "registry/shows/list.html", {**_lists(request, Show.objects.public()), "own": own})


@require_safe
def promoter_shows(request: HttpRequest, pk: int) -> HttpResponse:
    promoter, user = get_object_or_404(Organisation.objects.promoters(), pk=pk), viewer(request)
    manages = user is not None and is_manager(user, promoter)
    if not (promoter.is_verified or manages or (user and user.is_reviewer)):
        raise Http404
    context = {**_lists(request, promoter.shows.all()), "promoter": promoter, "is_manager": manages}
    return render(request, "registry/shows/list.html", context)


def _lists(request: HttpRequest, shows: QuerySet[Show]) -> dict[str, Any]:
    """Return a page of the past shows, newest first, after a page of the upcoming ones, soonest first."""
    today, names, marked = timezone.localdate(), Names(), with_results(shows)
    to_come = marked.filter(date__gte=today, has_results=False)
    is_all_upcoming = request.GET.get("when") == "upcoming"
    listed = to_come.order_by("date", "pk") if is_all_upcoming else marked.exclude(pk__in=to_come)
    page = page_of(request, listed, SHOWS_A_PAGE)
    if is_all_upcoming:
        return {"page": page, "upcoming": headings_of(page, names)}
    soonest = list(to_come.order_by("date", "pk")[: SHOWS_A_PAGE // 4 + 1]) if page.number == 1 else []
    return {
        "page": page,
        "upcoming": headings_of(soonest[: SHOWS_A_PAGE // 4], names),
        "has_more_upcoming": len(soonest) > SHOWS_A_PAGE // 4,
        "past": headings_of(page, names),
    }


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    user = viewer(request)
    found = get_object_or_404(visible_shows(user), pk=pk)
    context = {
        "poster": poster_of(found),
        "address": public_url(found.get_absolute_url()),
        "is_manager": user is not None and is_manager(user, found.promoter),
        "results": published_results(found),
        "sheets": found.sheets.filter(status="published").defer("source")
        if user and user.is_reviewer
        else [],
    }
    return render(request, "registry/shows/show.html", context)
