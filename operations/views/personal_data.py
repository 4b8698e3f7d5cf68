"""The pages that export or delete one's own account."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods

from accounts.models import User
from accounts.services.lookup import viewer
from accounts.services.standing import suspended_visitor
from bouts.models import Status
from common.errors import Refused
from common.web import rate_limits
from operations.personal_data import deleting, exporting
from registry.services.access import kept_profile
from tournaments.models import Phase


class DeleteForm(forms.Form):
    username = forms.CharField(
        label=gettext_lazy("Your account’s name"),
        help_text=gettext_lazy("Type it to show that you mean this."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        if user.is_guest:
            del self.fields["password"]


def _own_account(request: HttpRequest) -> User | None:
    """Return the caller's account, even a suspended one, which keeps its right to its data."""
    return viewer(request) or suspended_visitor(request)


@require_GET
def export(request: HttpRequest) -> HttpResponseBase:
    if (user := _own_account(request)) is None:
        return redirect_to_login(request.path)
    rate_limits.spend(request, "account_exports")
    return exporting.download(user)


@sensitive_post_parameters("password")
@require_http_methods(["GET", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    if (user := _own_account(request)) is None:
        return redirect_to_login(request.path)
    form = DeleteForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            deleting.require_confirmation(request, user, given["username"], given.get("password", ""))
        except Refused as error:
            if not error.fields:
                raise
            form.add_error(next(iter(error.fields)), error.detail)
        else:
            deleting.delete_account(user)
            logout(request)
            messages.success(request, gettext("Your account has been deleted."))
            return redirect("home")
    unfinished = [Phase.SIGN_UP, Phase.CHECK_IN, Phase.RUNNING]
    context = {
        "form": form,
        "is_last_administrator": deleting.is_last_administrator(user),
        "live_bouts": user.seats.filter(bout__status=Status.LIVE).count(),
        "entered": user.entries.filter(tournament__status__in=unfinished).count(),
        "organised": user.organised.filter(status__in=unfinished),
        "belts": user.reigns.filter(ended_at=None).count(),
        "profile": kept_profile(user),
    }
    return render(request, "operations/delete_account.html", context)
