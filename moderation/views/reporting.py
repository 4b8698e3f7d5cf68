"""The pages on which anybody reports something, and the person shown asks to be removed."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.services.lookup import viewer
from common.errors import Refused
from common.web import rate_limits
from common.web.forms import add_refusal
from moderation.models import CONTACT_LENGTH, TEXT_LENGTH, SubjectKind
from moderation.services.reports import file_report
from moderation.subjects.base import Subject
from moderation.subjects.lookup import public_subject


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What is wrong?"), max_length=TEXT_LENGTH, widget=forms.Textarea({"rows": 5})
    )
    contact = forms.CharField(
        label=_("Your email address or phone number"),
        max_length=CONTACT_LENGTH,
        required=False,
        help_text=_("Optional. A moderator uses it only to ask you about this."),
    )


class RemovalForm(forms.Form):
    reason = forms.CharField(
        label=_("Who are you, and how can a moderator tell?"),
        max_length=TEXT_LENGTH,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("Your gym or promoter, say, or a public account of yours. You need give no reason."),
    )
    contact = forms.CharField(
        label=_("Your email address or phone number"),
        max_length=CONTACT_LENGTH,
        help_text=_("A moderator uses it only to check that it is you, and to answer."),
    )


@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    return _show_or_file(request, public_subject(kind, pk), removal=False)


@require_http_methods(["GET", "POST"])
def ask_for_removal(request: HttpRequest, pk: int) -> HttpResponse:
    return _show_or_file(request, public_subject(SubjectKind.PROFILE, pk), removal=True)


def _show_or_file(request: HttpRequest, subject: Subject[Any], *, removal: bool) -> HttpResponse:
    form = (RemovalForm if removal else ReportForm)(request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        try:
            rate_limits.spend(request, "reports")
            file_report(viewer(request), subject, removal=removal, **form.cleaned_data)
        except Refused as error:
            add_refusal(form, error)
            status = error.status
        else:
            messages.success(request, gettext("Thank you. It has been sent to the moderators."))
            return redirect(subject.path)
    context = {"subject": subject, "form": form, "removal": removal}
    return render(request, "moderation/report.html", context, status=status)
