"""The pages where a manager sends a spreadsheet of people with their photos, and confirms its preview."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.http import require_safe

from accounts.services.lookup import actor
from common.errors import Refused
from common.front.limits import takes_files
from common.web import rate_limits
from common.web.downloads import download
from registry.imports.reporting.report import remarks_by_kind
from registry.models import RosterSheet
from registry.organisations.access import managed_gym
from registry.organisations.sheets import uploading
from registry.organisations.sheets.columns import BLANK_SHEET, Column
from registry.organisations.sheets.planning import Plan, plan_sheet
from registry.organisations.sheets.reading import LIMITS
from registry.views.forms import size_limit
from registry.views.imports.fields import QuestionsForm, column_field, encoding_field
from registry.views.my_card.form_handling import form_for, save_through
from registry.views.private_files import roster_photo
from tabular import write_csv


class SheetForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Spreadsheet"), required=False, widget=forms.FileInput(size_limit(LIMITS.bytes))
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste the rows"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 4, "spellcheck": "false"}),
    )
    encoding = encoding_field()


class AnswersForm(QuestionsForm):
    """The questions of a plan, with a field for what each column means."""

    def __init__(self, plan: Plan, *args: Any) -> None:
        super().__init__(plan.findings.asked, *args)
        self._columns = plan.columns
        for number, use in enumerate(plan.columns, 1):
            self.fields[use.key] = column_field(number, use, Column)

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[use.key] for use in self._columns]

    @property
    def new_answers(self) -> dict[str, str]:
        return {key: self.cleaned_data[key] for key in self.changed_data if self.cleaned_data.get(key)}


@login_required
@takes_files(uploading.BYTES_AT_ONCE)
def new(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    gym = managed_gym(user, pk)
    form = form_for(request, SheetForm)
    started = []

    def start() -> None:
        rate_limits.spend(request, "imports")
        given = form.cleaned_data
        started.append(uploading.start(user, gym, given["file"], given["text"], given["encoding"]))

    if save_through(form, start):
        _take_photos(request, started[0])
        return redirect("registry:roster_sheet", pk, started[0].pk)
    context = {"organisation": gym, "form": form, "sheets": uploading.sheets_of(user, gym).defer("content")}
    return render(request, "registry/organisations/sheet_new.html", context | {"limits": LIMITS})


def _take_photos(request: HttpRequest, sheet: RosterSheet) -> None:
    if photos := request.FILES.getlist("photos"):
        try:
            uploading.add_photos(sheet, photos)
        except Refused as error:
            messages.error(request, error.detail)


@login_required
@require_safe
def blank(request: HttpRequest, pk: int) -> HttpResponse:
    managed_gym(actor(request), pk)
    return download("roster.csv", write_csv([str(column.label) for column in BLANK_SHEET], []))


def _own_sheets(request: HttpRequest, pk: int) -> QuerySet[RosterSheet]:
    user = actor(request)
    return uploading.sheets_of(user, managed_gym(user, pk))


@login_required
@takes_files(uploading.BYTES_AT_ONCE)
def preview(request: HttpRequest, pk: int, sheet_id: int) -> HttpResponse:
    """Show what the sheet would add. A post answers questions and adds photos, confirms, or discards."""
    sheet = _own_sheets(request, pk).filter(pk=sheet_id).first()
    if sheet is None:
        # Confirming deletes the sheet, and Back or a second tab then comes here.
        messages.info(request, gettext("This spreadsheet has been confirmed or discarded already."))
        return redirect("registry:manage_organisation", pk)
    if "discard" in request.POST:
        uploading.discard(sheet)
        return redirect("registry:roster_sheet_new", pk)
    plan = plan_sheet(sheet)
    if request.method != "POST":
        context = {"organisation": sheet.gym, "sheet": sheet, "plan": plan, "form": AnswersForm(plan)}
        context |= remarks_by_kind(plan.findings)
        return render(request, "registry/organisations/sheet_preview.html", context)
    rate_limits.spend(request, "uploads" if request.FILES else "rosters")
    form = AnswersForm(plan, request.POST)
    form.is_valid()
    if form.new_answers or request.FILES or "confirm" not in request.POST:
        # Only what has been shown is added, so a change always leads to a new preview.
        uploading.answer(sheet, form.new_answers)
        _take_photos(request, sheet)
        return redirect(request.path)
    try:
        count = len(uploading.confirm(sheet))
    except Refused as error:
        messages.error(request, error.detail)
        return redirect(request.path)
    done = ngettext("%(count)d person was added.", "%(count)d people were added.", count)
    messages.success(request, done % {"count": count})
    return redirect("registry:manage_organisation", pk)


@login_required
@require_safe
def photo(request: HttpRequest, pk: int, sheet_id: int, photo_id: int) -> FileResponse:
    sheet = get_object_or_404(_own_sheets(request, pk), pk=sheet_id)
    return roster_photo(get_object_or_404(sheet.photos, pk=photo_id).file)
