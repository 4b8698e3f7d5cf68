"""The pages on which users manage their own account and read their notifications."""

from copy import copy

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from accounts.news.inbox import mark_read, notifications_of, worded
from accounts.services import credentials, email_addresses
from accounts.services.administration import role_of
from accounts.services.lookup import actor
from accounts.views.forms import EmailForm, KeepAccountForm, taking_username
from common.errors import Refused
from common.web.forms import add_refusal
from common.web.paging import page_of


@require_safe
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    context = {"role": role_of(user), "unconfirmed": email_addresses.awaits_confirmation(user)}
    return render(request, "accounts/account.html", context)


@require_http_methods(["GET", "POST"])
@login_required
def keep_account(request: HttpRequest) -> HttpResponse:
    """Let a guest give their account a name and a password."""
    # A form that fails still writes to its instance, so it gets a copy of the user whom the page shows.
    guest = copy(actor(request))
    if not guest.is_guest:
        return redirect("accounts:account")
    form = KeepAccountForm(request.POST or None, instance=guest, initial={"username": ""})
    if form.is_valid():
        with taking_username():
            form.save()
        update_session_auth_hash(request, guest)
        messages.success(request, gettext("The account is yours, with everything that you did as a guest."))
        return redirect(get_next_redirect_url(request) or "home")
    return render(request, "accounts/keep.html", {"form": form})


@require_http_methods(["GET", "POST"])
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    if user.is_guest:
        return redirect("accounts:keep")
    form = EmailForm(request.POST or None, initial={"email": user.email})
    if form.is_valid():
        try:
            credentials.change_email(request, user, **form.cleaned_data)
        except Refused as error:
            add_refusal(form, error)
        else:
            if user.email:
                messages.success(request, gettext("Your email address is saved."))
            else:
                messages.success(request, gettext("Your email address is removed."))
            if email_addresses.awaits_confirmation(user):
                message = gettext("A link to confirm your address was sent to %(email)s.")
                messages.info(request, message % {"email": user.email})
            return redirect("accounts:email")
    context = {"form": form, "unconfirmed": email_addresses.awaits_confirmation(user)}
    return render(request, "accounts/email.html", context)


@require_GET
@login_required
def notifications(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    page = page_of(request, notifications_of(user.pk))
    page.object_list = worded(page.object_list)
    if page:
        mark_read(user, up_to=page[0].pk)
    return render(request, "accounts/notifications.html", {"page": page})
