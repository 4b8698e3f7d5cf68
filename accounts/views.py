from copy import copy

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from accounts.administration import role_of
from accounts.forms import KeepAccountForm
from accounts.lookup import actor
from accounts.notifications import mark_read


@require_GET
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"role": role_of(actor(request))})


@require_http_methods(["GET", "POST"])
@login_required
def keep_account(request: HttpRequest) -> HttpResponse:
    # A copy, since a form that fails still writes to its instance, and the page shows the request's user.
    guest = copy(actor(request))
    if not guest.is_guest:
        return redirect("accounts:account")
    form = KeepAccountForm(request.POST or None, instance=guest, initial={"username": ""})
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "The account is yours, with everything that you did as a guest.")
        return redirect("home")
    return render(request, "accounts/keep.html", {"form": form})


@require_GET
@login_required
def notifications(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    page = Paginator(user.notifications.all(), 50).get_page(request.GET.get("page"))
    if page:
        mark_read(user, up_to=page[0].pk)
    return render(request, "accounts/notifications.html", {"page": page})
