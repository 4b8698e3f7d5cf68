"""Shows the pages on which a promoter lists a show, and sends its bill and its results."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import BaseFormSet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.services.lookup import actor
from common.errors import Refused
from common.front.limits import takes_files
from common.web import rate_limits
from common.web.forms import add_refusal
from registry.enums import Method
from registry.imports.reading.show_sheet import LIMITS, MOST_BOUTS
from registry.imports.reporting.report import remarks_by_kind
from registry.models import Organisation, Show, ShowSheet
from registry.models.shows import SheetKind, SheetStatus
from registry.organisations.access import require_manager
from registry.shows import promoting
from registry.shows.access import require_promoter, visible_sheets, visible_shows
from registry.shows.previews import preview_of
from registry.uploads.protocol import MAX_BYTES
from registry.views.shows.forms import (
    BoutForm,
    BoutForms,
    DraftForm,
    EditShowForm,
    SheetForm,
    ShowForm,
    as_typed,
)

MORE_ROWS = 5


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _own_show(request: HttpRequest, pk: int) -> Show:
    show = get_object_or_404(visible_shows(actor(request)), pk=pk)
    require_manager(actor(request), show.promoter)
    return show


@require_http_methods(["GET", "POST"])
@login_required
def new_show(request: HttpRequest, pk: int) -> HttpResponse:
    promoter = get_object_or_404(Organisation.objects.promoters(), pk=pk)
    require_promoter(actor(request), promoter)
    last = promoter.shows.order_by("pk").last()
    usual = {"town": promoter.town, "country": promoter.country}
    if last:
        usual = {
            field: getattr(last, field) for field in ("venue", "town", "country", "discipline", "bout_class")
        }
    form = ShowForm(_posted(request), initial=usual)
    if form.is_valid():
        rate_limits.spend(request, "shows")
        try:
            show = promoting.create_show(actor(request), promoter, form.cleaned_data)
        except Refused as refusal:
            add_refusal(form, refusal)
        else:
            return redirect("registry:show_desk", show.pk)
    context = {"form": form, "promoter": promoter}
    return render(request, "registry/shows/new.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "POST"])
@login_required
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    """Show where a show's bill and results stand, and take changes to its details."""
    show = _own_show(request, pk)
    stored = {**(promoting.current_results(show) or show).details}
    form = EditShowForm(_posted(request), instance=Show.objects.get(pk=pk), initial=stored)
    if form.is_valid():
        rate_limits.spend(request, "shows")
        try:
            correction = promoting.edit_show(actor(request), show, form.cleaned_data)
        except Refused as refusal:
            add_refusal(form, refusal)
        else:
            messages.success(request, _sent(correction) if correction else _("The show is saved."))
            return redirect("registry:show_desk", pk)
    sheets = list(show.sheets.exclude(status=SheetStatus.SUPERSEDED).defer("source"))
    context = {
        "show": show,
        "form": form,
        "bills": [sheet for sheet in sheets if sheet.is_bill],
        "results": [sheet for sheet in sheets if not sheet.is_bill],
        "has_sent_results": any(not sheet.is_bill and sheet.status != SheetStatus.DRAFT for sheet in sheets),
        "has_counted": promoting.has_counted(show),
    }
    return render(request, "registry/shows/desk.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def delete_show(request: HttpRequest, pk: int) -> HttpResponse:
    show = _own_show(request, pk)
    promoting.delete_show(actor(request), show)
    messages.success(request, _("The show is deleted."))
    return redirect("registry:promoter_shows", show.promoter_id)


@require_http_methods(["GET", "POST"])
@login_required
@takes_files(MAX_BYTES + LIMITS.bytes)
def new_sheet(request: HttpRequest, pk: int, kind: SheetKind) -> HttpResponse:
    """Take a bill or results as a file, a pasted table or typed bouts, and go on to the preview."""
    show, is_sent = _own_show(request, pk), request.method == "POST"
    if is_sent:
        rate_limits.spend(request, "uploads")
    form = SheetForm(_posted(request), request.FILES or None)
    rows = BoutForms(request.POST) if "form-TOTAL_FORMS" in request.POST else _rows_so_far(show, kind)
    if "more" in request.POST:
        rows, form = _with_more(rows), SheetForm(initial=request.POST.dict())
    elif form.is_valid() and (not rows.is_bound or rows.is_valid()):
        file, text = form.cleaned_data["sheet"], form.cleaned_data["text"]
        # The typed rows come filled in, so a file or a table takes their place.
        typed = [row for row in rows.cleaned_data if any(row.values())] if rows.is_bound else []
        try:
            source = promoting.source_of(file, text, [] if file or text.strip() else typed)
            sheet = promoting.start_sheet(actor(request), show, kind, source, form.new_evidence)
        except Refused as refusal:
            add_refusal(form, refusal)
        else:
            return redirect("registry:show_draft", sheet.pk)
    is_refused = bool(form.errors or any(rows.errors) or rows.non_form_errors())
    context = {
        "show": show,
        "kind": kind,
        "is_bill": kind == SheetKind.BILL,
        "form": form,
        "rows": rows,
        "has_typed_rows": "more" in request.POST or any(row["red"].value() for row in rows),
        "has_evidence": show.sheets.filter(kind=kind, evidence__isnull=False).exists(),
        "methods": Method.labels,
    }
    return render(request, "registry/shows/new_sheet.html", context, status=400 if is_refused else 200)


def _rows_so_far(show: Show, kind: SheetKind) -> "BaseFormSet[BoutForm]":
    """Return the rows to type in, which start from the last sheet of this kind, or else from the bill."""
    sent = show.sheets.exclude(status=SheetStatus.DRAFT)
    last = sent.filter(kind=kind).first() or sent.filter(kind=SheetKind.BILL).first()
    bouts = [as_typed(show, bout) for bout in last.bouts_with_corners()] if last else []
    if unsent := show.sheets.filter(kind=kind, status=SheetStatus.DRAFT).first():
        bouts = unsent.typed_bouts or bouts
    return BoutForms(initial=[*bouts, *[{}] * (1 if bouts else MORE_ROWS)][:MOST_BOUTS])


def _with_more(rows: "BaseFormSet[BoutForm]") -> "BaseFormSet[BoutForm]":
    typed = [{field.name: field.value() for field in row} for row in rows]
    return BoutForms(initial=[*typed, *[{}] * MORE_ROWS][:MOST_BOUTS])


@require_http_methods(["GET", "POST"])
@login_required
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    """Show what a draft would send, take the answers to its questions, and send it."""
    user = actor(request)
    sheet = get_object_or_404(visible_sheets(user), pk=pk)
    require_promoter(user, sheet.show.promoter)
    if sheet.status != SheetStatus.DRAFT:
        return redirect("registry:show_sheet", pk)
    rate_limits.spend(request, "shows")
    preview = preview_of(sheet)
    form = DraftForm(preview, _posted(request))
    if form.is_stale:
        messages.warning(request, _("This sheet changed while the page was open. Check it again."))
        return redirect("registry:show_draft", pk)
    if form.is_valid():
        try:
            promoting.answer(user, sheet, form.answers)
            if "send" in request.POST and not form.changes_the_reading:
                promoting.send(user, sheet)
                messages.success(request, _sent(sheet))
                return redirect("registry:show_desk", sheet.show_id)
        except Refused as refusal:
            messages.error(request, refusal.detail)
        return redirect("registry:show_draft", pk)
    findings = preview.findings
    context = {
        "sheet": sheet,
        "show": sheet.show,
        "form": form,
        "unanswered": len(findings.errors) - len(findings.problems),
        **remarks_by_kind(findings),
    }
    return render(request, "registry/shows/draft.html", context, status=400 if form.errors else 200)


def _sent(sheet: ShowSheet) -> str:
    if sheet.is_bill:
        return _("The bill is on the show's page.")
    if sheet.status == SheetStatus.PUBLISHED:
        return _("The results are published, and on every fighter's record.")
    return _("The results are with the reviewers. You will be told when they have decided.")


@require_POST
@login_required
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    sheet = get_object_or_404(visible_sheets(actor(request)), pk=pk)
    promoting.discard(actor(request), sheet)
    return redirect("registry:show_desk", sheet.show_id)
