"""The page on which users make and revoke API tokens, and mark their account as a bot."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import TOKEN_NAME_LENGTH
from accounts.scopes import Scope
from accounts.services import bot_accounts, tokens
from accounts.services.lookup import actor
from common.errors import Refused


class TokenForm(forms.Form):
    """A form for a new API token. `tokens.create_token` checks the name, as it does for the API."""

    name = forms.Field(
        label=gettext_lazy("Name for a new token"),
        required=False,
        widget=forms.TextInput(
            {
                "maxlength": TOKEN_NAME_LENGTH,
                "required": True,
                "autocomplete": "off",
                "placeholder": gettext_lazy("Sparring bot"),
            }
        ),
    )
    scopes = forms.MultipleChoiceField(
        label=gettext_lazy("Limit it to"),
        help_text=gettext_lazy(
            "With none ticked, it can do all that you can. Careers, gyms and shows need that."
        ),
        choices=lambda: [
            (each, format_html("<code>{}</code> {}", each, label)) for each, label in Scope.choices
        ],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    days = forms.TypedChoiceField(
        label=gettext_lazy("It expires"),
        choices=[
            ("", gettext_lazy("Never")),
            (1, gettext_lazy("In a day")),
            (7, gettext_lazy("In a week")),
            (30, gettext_lazy("In 30 days")),
            (365, gettext_lazy("In a year")),
        ],
        coerce=int,
        required=False,
    )


@require_http_methods(["GET", "POST"])
@never_cache
@login_required
def tokens_page(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    if user.is_guest:
        return redirect("accounts:keep")
    form, new_token = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        name, scopes, days = (form.cleaned_data[field] for field in ("name", "scopes", "days"))
        expires_at = timezone.now() + timedelta(days=days) if days else None
        try:
            # The token is shown in this reply, since a redirect would have to store it somewhere.
            new_token = tokens.create_token(user, name or "", scopes or None, expires_at)
        except Refused as error:
            form.add_error("name", error.detail)
        else:
            form = TokenForm()
    context = {"form": form, "new_token": new_token, "tokens": tokens.tokens_of(user)}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: str) -> HttpResponse:
    tokens.revoke_token(actor(request), token_id)
    messages.success(request, gettext("The token has been revoked."))
    return redirect("accounts:tokens")


@require_POST
@login_required
def mark_as_bot(request: HttpRequest) -> HttpResponse:
    bot_accounts.mark_as_bot(actor(request), actor(request))
    messages.success(request, gettext("This is now a bot account."))
    return redirect("accounts:tokens")
