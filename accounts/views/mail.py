"""The pages on which people choose which news is mailed to them, and stop it from a mail's link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.services import languages, mail_choices
from accounts.services.lookup import actor
from accounts.views.forms import MailChoicesForm
from common.web import rate_limits
from common.web.languages import active_language


@require_http_methods(["GET", "POST"])
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    if user.is_guest:
        return redirect("accounts:keep")
    sent = request.POST if request.method == "POST" else None
    form = MailChoicesForm(sent, initial=mail_choices.choices_of(user))
    if form.is_valid():
        rate_limits.spend(request, "mail_choices")
        mail_choices.choose(user, form.cleaned_data)
        languages.note_browser_language(user, active_language())
        messages.success(request, gettext("Your choice of mail is saved."))
        return redirect("accounts:mail")
    context = {"form": form, "address": mail_choices.confirmed_address(user)}
    return render(request, "accounts/mail.html", context)


# The key is the proof, and a mail program's own button posts here with no page before it.
@csrf_exempt
@require_http_methods(["GET", "POST"])
@never_cache
def stop(request: HttpRequest, key: str) -> HttpResponse:
    """Stop all mailed news. Opening the link only asks, since programs that scan mail open links too."""
    user = mail_choices.holder_of(key)
    if request.method == "POST":
        mail_choices.stop_all(user)
    return render(request, "accounts/stop_mail.html", {"stopped": not mail_choices.chosen_by(user)})
