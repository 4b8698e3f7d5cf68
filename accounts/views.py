from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from accounts.administration import role_of
from accounts.lookup import actor
from accounts.notifications import mark_read


@require_GET
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"role": role_of(actor(request))})


@require_GET
@login_required
def notifications(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    page = Paginator(user.notifications.all(), 50).get_page(request.GET.get("page"))
    if page:
        mark_read(user, up_to=page[0].pk)
    return render(request, "accounts/notifications.html", {"page": page})
