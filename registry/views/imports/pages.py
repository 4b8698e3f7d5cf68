"""Shows the pages on which a record is uploaded, previewed, imported and exported."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, override
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.services.lookup import actor, viewer
from common.errors import Conflict, Refused
from common.front.limits import takes_files
from common.web import rate_limits
from common.web.forms import add_refusal
from common.web.paging import page_of
from games.trading.enums import Tier
from registry.careers.dates import parse_date
from registry.enums import BoutKind, FightResult, Method
from registry.imports.access import name_with_id
from registry.imports.exports import export_record
from registry.imports.planning.people import profile_id_in
from registry.imports.reading.records_file import LIMITS
from registry.imports.reporting.report import ImportReport, grouped, with_missing_fields
from registry.imports.reporting.row_list import RowStatus
from registry.imports.reporting.stored_rows import StoredRows
from registry.models import ImportJob, Profile
from registry.models.profiles import record_text
from registry.services import import_jobs
from registry.services.access import kept_profile
from registry.views.imports.forms import PreviewForm, UploadForm

FIGHTERS_SHOWN = 6


@require_http_methods(["GET", "POST"])
@login_required
@takes_files(LIMITS.bytes)
def new(request: HttpRequest) -> HttpResponse:
    """Show the upload form, and start a preview of the file or text that it sends."""
    user = actor(request)
    if request.method == "POST":
        rate_limits.spend(request, "imports")
        form = UploadForm(user, request.POST, request.FILES)
    else:
        named = (
            Profile.objects.current().filter(pk=profile_id_in(request.GET.get("fighter", "")) or 0).first()
        )
        form = UploadForm(user, initial={"fighter": name_with_id(named) if named else ""})
    if form.is_valid():
        given = form.cleaned_data
        try:
            job = import_jobs.start(
                user, given["file"], given["text"], form.options(), verify=given.get("verify", False)
            )
        except Refused as refusal:
            add_refusal(form, refusal)
        else:
            return redirect("registry:import", job.pk)
    earlier = import_jobs.jobs_of(user).defer("report")[: 2 * import_jobs.MOST_UNFINISHED]
    context = {"form": form, "profile": kept_profile(user), "jobs": earlier}
    return render(request, "registry/imports/new.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "POST"])
@login_required
def show(request: HttpRequest, pk: int) -> HttpResponse:
    """Show an upload's progress, preview or outcome, and take the preview's answers."""
    job = get_object_or_404(import_jobs.jobs_of(actor(request)), pk=pk)
    if job.status != ImportJob.Status.READY and request.method == "POST":
        return redirect("registry:import", pk)
    if job.is_working:
        return render(request, "registry/imports/working.html", {"job": job})
    form = PreviewForm(job, request.POST if request.method == "POST" else None)
    if form.is_stale:
        message = gettext("This preview was changed elsewhere while the page was open. Check it again.")
        messages.warning(request, message)
        return redirect("registry:import", pk)
    if form.is_valid():
        rate_limits.spend(request, "imports")
        try:
            _act(request, job, form)
        except Conflict:
            return redirect("registry:import", pk)
        except Refused as refusal:
            add_refusal(form, refusal)
        else:
            return redirect("registry:import", pk)
    report = with_missing_fields(job.report or {})
    fighters = [
        {
            **fighter,
            "record": record_text(
                fighter["wins"], fighter["losses"], fighter["draws"], fighter["no_contests"]
            ),
            "tier_label": Tier(fighter["tier"]).label if fighter["tier"] else "",
        }
        for fighter in report["fighters"][:FIGHTERS_SHOWN]
    ]
    asked = {field.label for field, _is_open in form.questions}
    problems = [error for error in report["errors"] if error["reason"] not in asked]
    context = {
        "job": job,
        "report": report,
        "form": form,
        "fighters": fighters,
        "remarks": {
            "errors": grouped(problems),
            "skipped": grouped(report["skipped"]),
            "warnings": grouped(report["warnings"]),
        },
        "counts": [
            (status.value, status.label, count)
            for status in RowStatus
            if (count := report["counts"].get(status))
        ],
        **_rows_shown(request, job, report),
        "profile": kept_profile(job.owner),
    }
    page = "done" if job.status == ImportJob.Status.DONE else "preview"
    return render(request, f"registry/imports/{page}.html", context, status=400 if form.errors else 200)


def _rows_shown(request: HttpRequest, job: ImportJob, report: ImportReport) -> dict[str, Any]:
    status = request.GET.get("status", "") if report["counts"].get(request.GET.get("status", "")) else ""
    page = page_of(request, StoredRows(job, status))
    # A preview that an earlier release made has only its sample.
    rows: list[dict[str, Any]] = [{**row} for row in list(page) or report["sample"]]
    with override(settings.LANGUAGE_CODE):
        outcomes = {str(each.label): each.label for each in (*FightResult, *BoutKind)}
        english_methods = {each.value: str(each.label) for each in Method}
    for row in rows:
        row["status_label"] = RowStatus(row["status"]).label if "status" in row else ""
        row["method_label"] = Method(row["method_group"]).label if row["method_group"] else ""
        row["method_is_plain"] = row["method"] == english_methods.get(row["method_group"])
        row["result_label"] = outcomes.get(row["result"], "")
        row["date"] = row["date"] and parse_date(row["date"])
    return {
        "page": page,
        "status": status,
        "rows": rows,
        "names_fighters": len({row["fighter"] for row in rows} - {""}) > 1 or len(report["fighters"]) > 1,
    }


def _act(request: HttpRequest, job: ImportJob, form: PreviewForm) -> None:
    """Confirm the import, or preview it again if the form changes anything."""
    if "confirm" in request.POST and not form.has_new_answers:
        import_jobs.confirm(job)
        return
    import_jobs.adjust(job, form.options(), verify=form.cleaned_data.get("verify", False))
    if "confirm" in request.POST:
        messages.info(request, gettext("Your changes alter the preview. Check it, then import."))


@require_GET
@login_required
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Answer the page's poll with the progress bar, or have it reload once the work is over."""
    job = import_jobs.jobs_of(actor(request)).defer("report").filter(pk=pk).first()
    if job is None or not job.is_working:
        return HttpResponseClientRefresh()
    if request.GET.get("seen") == f"{job.status}-{job.percent}":
        return HttpResponse(status=204)
    return render(request, "registry/imports/progress.html", {"job": job})


@require_POST
@login_required
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    import_jobs.discard(get_object_or_404(import_jobs.jobs_of(actor(request)), pk=pk))
    return redirect("registry:import_new")


@require_GET
def export(request: HttpRequest, pk: int, suffix: str) -> HttpResponse:
    rate_limits.spend(request, "exports")
    return export_record(viewer(request), pk, suffix)
