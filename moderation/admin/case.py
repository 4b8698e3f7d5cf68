"""The page on which a moderator reads the reports about one thing, takes a measure, or undoes one."""

import re
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.services.lookup import actor
from common.api.fields import ID
from common.errors import NotFound, Refused
from common.web.forms import add_refusal
from moderation.models import TEXT_LENGTH, Action, ReportStatus
from moderation.services import measures, reports
from moderation.services.access import require_moderator
from moderation.subjects.base import Subject
from moderation.subjects.lookup import subject_or_404

M = TypeVar("M", bound=Model)
REPORTS_SHOWN = 100


class MeasureForm(forms.Form):
    action = forms.TypedChoiceField(choices=Action.choices, coerce=Action)
    reason = forms.CharField(
        label=_("Reason, which they will read"), max_length=TEXT_LENGTH, widget=forms.Textarea({"rows": 2})
    )
    field = forms.ChoiceField(label=_("Replace"), required=False)
    text = forms.CharField(
        label=_("With"),
        max_length=TEXT_LENGTH,
        required=False,
        help_text=_("Left empty, a name becomes a neutral one and other text is cleared."),
    )

    def __init__(self, subject: Subject[Any], data: Any) -> None:
        super().__init__(data)
        menu: Any = self.fields["field"]
        menu.choices = list(subject.texts.items())

    def clean_field(self) -> str:
        return str(self.cleaned_data["field"] or "name")


def case(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    moderator, subject = actor(request), subject_or_404(kind, pk)
    require_moderator(moderator, subject)
    form = MeasureForm(subject, request.POST if "action" in request.POST else None)
    try:
        if done := _act(moderator, subject, request, form):
            messages.success(request, done)
            return redirect(subject.case_url)
    except Refused as error:
        if form.is_bound:
            add_refusal(form, error)
        else:
            messages.error(request, error.detail)
        subject = subject_or_404(kind, pk)
    context = admin.site.each_context(request) | {
        "title": subject.name,
        "subject": subject,
        "texts": [(label, text) for field, label in subject.texts.items() if (text := subject.text(field))],
        "accounts": User.objects.filter(pk__in=subject.account_ids(), is_active=True).order_by("username"),
        "offered": [action for action in subject.actions if subject.offers(action)],
        "form": form,
        "reports": reports.open_reports(subject)
        .select_related("reporter")
        .order_by("-removal", "id")[:REPORTS_SHOWN],
        "measures": measures.measures_on(subject).select_related("moderator"),
    }
    return render(request, "admin/moderation/case.html", context)


def _act(moderator: User, subject: Subject[Any], request: HttpRequest, form: MeasureForm) -> str:
    """Do what the pressed button asks, and return what to say of it, or "" if nothing was done."""
    sent = request.POST
    if form.is_valid():
        measures.take_measure(moderator, subject, **form.cleaned_data)
        return gettext("That is done. You can undo it below.")
    if "undo" in sent:
        measures.undo(moderator, _one_of(measures.measures_on(subject), sent["undo"]))
        return gettext("That is undone.")
    for status in (ReportStatus.DISMISSED, ReportStatus.ACTED_ON):
        if status in sent:
            reports.close_report(moderator, _one_of(reports.open_reports(subject), sent[status]), status)
            return gettext("The report is closed.")
    return ""


def _one_of(rows: QuerySet[M], pk: Any) -> M:
    if re.fullmatch(ID, pk) and (row := rows.filter(pk=pk).first()):
        return row
    raise NotFound(gettext("That is not on this page any more. Somebody else may have dealt with it."))
