"""The page of a player's review of their bout."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.services.lookup import actor
from bouts.games.hosted import ADAPTERS
from bouts.models import BoutReviewStatus
from bouts.review.services import review_of
from bouts.services.access import Viewpoint, bout_to_show
from bouts.views.context import bout_context
from common.web import rate_limits


@require_safe
@never_cache
@login_required
def review_page(request: HttpRequest, pk: int) -> HttpResponse:
    bout, user = bout_to_show(pk), actor(request)
    review = review_of(user, bout, partial(rate_limits.spend, request, "reviews"))
    if review.status == BoutReviewStatus.PENDING and "HX-Request" in request.headers:
        return HttpResponse(status=204)
    viewpoint, page = Viewpoint.of(bout, user), ADAPTERS[bout.game].review_page
    context = bout_context(viewpoint) | {"review": review}
    if page and review.findings:
        context |= page.context(viewpoint, review.findings)
    return render(request, "bouts/review.html", context)
