"""The pages on which an account manages its webhooks, and sees what was sent to them."""

import json

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.services.lookup import actor
from common.errors import Forbidden, Refused
from common.web import rate_limits
from common.web.edit_forms import EditForm
from common.web.forms import add_refusal
from common.web.paging import page_of
from webhooks.models import URL_LENGTH, Format
from webhooks.sending.bodies import body_of
from webhooks.services import managing
from webhooks.topics.lookup import GROUPS


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Address to post to"),
        max_length=URL_LENGTH,
        widget=forms.URLInput({"placeholder": "https://"}),
        help_text=_("In Discord, open a channel’s settings, then Integrations, and copy a webhook’s URL."),
    )
    format = forms.ChoiceField(
        label=_("What to send"), choices=Format.choices, initial=Format.STANDARD, widget=forms.RadioSelect
    )
    events = forms.MultipleChoiceField(
        label=_("When to send it"),
        choices=[(heading, [(topic.code, topic.label) for topic in topics]) for heading, topics in GROUPS],
        widget=forms.CheckboxSelectMultiple({"class": "topics"}),
        error_messages={"required": _("Choose at least one thing to be told of.")},
    )


class ChangeWebhookForm(EditForm, WebhookForm):
    def conflict_message(self, field: forms.BoundField) -> str:
        return gettext("This was changed elsewhere while the form was open. Save again to keep yours.")


@require_safe
@login_required
def webhooks(request: HttpRequest) -> HttpResponse:
    return render(request, "webhooks/list.html", {"webhooks": actor(request).webhooks.all()})


@require_http_methods(["GET", "POST"])
@login_required
def new(request: HttpRequest) -> HttpResponse:
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        rate_limits.spend(request, "webhooks")
        try:
            return redirect(managing.create_webhook(actor(request), **form.cleaned_data))
        except Forbidden:
            raise
        except Refused as error:
            add_refusal(form, error)
    return render(request, "webhooks/form.html", {"form": form})


@require_http_methods(["GET", "POST"])
@never_cache
@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    webhook = managing.webhook_of(actor(request), pk)
    stored = {name: getattr(webhook, name) for name in WebhookForm.base_fields}
    form = ChangeWebhookForm(request.POST if request.method == "POST" else None, initial=stored)
    if form.is_valid():
        rate_limits.spend(request, "webhooks")
        try:
            return redirect(managing.change_webhook(actor(request), pk, **form.cleaned_data))
        except Refused as error:
            add_refusal(form, error)
    return render(request, "webhooks/form.html", {"form": form, "webhook": webhook})


@require_safe
@never_cache
@login_required
def webhook(request: HttpRequest, pk: int) -> HttpResponse:
    shown = managing.webhook_of(actor(request), pk)
    page = page_of(request, shown.deliveries.all())
    context = {
        "webhook": shown,
        "page": page,
        # The list refreshes itself only while the next attempt is seconds away.
        "is_sending": any(each.due_at and each.tries <= 2 for each in page),
    }
    return render(request, "webhooks/webhook.html", context)


@require_safe
@login_required
def delivery(request: HttpRequest, pk: int, delivery_id: int) -> HttpResponse:
    shown = managing.delivery_to(managing.webhook_of(actor(request), pk), delivery_id)
    body = body_of(shown)
    context = {
        "webhook": shown.webhook,
        "delivery": shown,
        "body": body and json.dumps(body, indent=2, ensure_ascii=False),
    }
    return render(request, "webhooks/delivery.html", context)


@require_POST
@login_required
def switch(request: HttpRequest, pk: int, active: bool) -> HttpResponse:
    rate_limits.spend(request, "webhooks")
    return redirect(managing.change_webhook(actor(request), pk, active=active))


@require_POST
@login_required
def renew_secret(request: HttpRequest, pk: int) -> HttpResponse:
    rate_limits.spend(request, "webhooks")
    renewed = managing.renew_secret(actor(request), pk)
    messages.success(request, gettext("The webhook has a new secret. Give it to your receiver."))
    return redirect(renewed)


@require_POST
@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    managing.delete_webhook(actor(request), pk)
    messages.success(request, gettext("The webhook has been deleted."))
    return redirect("webhooks:list")


@require_POST
@login_required
def send_test(request: HttpRequest, pk: int) -> HttpResponse:
    rate_limits.spend(request, "webhooks")
    managing.send_test(actor(request), pk)
    return redirect("webhooks:webhook", pk)


@require_POST
@login_required
def send_again(request: HttpRequest, pk: int, delivery_id: int) -> HttpResponse:
    rate_limits.spend(request, "webhooks")
    managing.send_again(actor(request), pk, delivery_id)
    messages.success(request, gettext("It will be sent again, under the same id."))
    return redirect("webhooks:webhook", pk)
