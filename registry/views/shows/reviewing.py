"""Shows the pages on which a reviewer decides a show's sheets, and an administrator trusts a promoter."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods

from accounts.models import User
from accounts.services.lookup import actor
from common.errors import Forbidden, Refused
from common.web import rate_limits
from common.web.paging import page_of
from registry.models import Organisation, ShowSheet
from registry.models.shows import SheetStatus
from registry.organisations.access import is_manager, require_outside_reviewer
from registry.services.access import require_reviewer
from registry.shows import reviewing
from registry.shows.access import visible_sheets
from registry.shows.records import published_results
from registry.views.imports.fields import QuestionsForm


@require_GET
@login_required
def queue(request: HttpRequest) -> HttpResponse:
    require_reviewer(actor(request))
    context = {
        "page": page_of(request, reviewing.waiting_for(actor(request))),
        "trusted": Organisation.objects.filter(trusted=True),
    }
    return render(request, "registry/shows/queue.html", context)


@require_http_methods(["GET", "POST"])
@login_required
def sheet_page(request: HttpRequest, pk: int) -> HttpResponse:
    """Show a sheet as it was sent. A reviewer also sees what approving it would do, and decides it here."""
    user = actor(request)
    sheet = get_object_or_404(visible_sheets(user), pk=pk)
    answers = {key: value for key, value in request.POST.dict().items() if ":" in key}
    refusal = None
    if request.method == "POST":
        require_outside_reviewer(user, sheet.show.promoter)
        try:
            if done := _decide(request, sheet, answers):
                messages.success(request, done)
                return redirect(sheet.show if "approve" in request.POST else "registry:show_queue")
        except Forbidden:
            raise
        except Refused as error:
            refusal = error
            sheet.refresh_from_db()
    if sheet.status == SheetStatus.DRAFT:
        return redirect("registry:show_draft", pk)
    reviews = user.is_reviewer and not is_manager(user, sheet.show.promoter)
    bouts = sheet.bouts_with_corners()
    context: dict[str, Any] = {
        "sheet": sheet,
        "show": sheet.show,
        "reviews": reviews,
        "refusal": refusal,
        "evidence": sheet.evidence.all() if user.is_reviewer else sheet.evidence.filter(owner=user),
        "rows": [(bout, []) for bout in bouts],
    }
    if reviews and sheet.status == SheetStatus.PENDING:
        rate_limits.spend(request, "shows")
        context |= _what_it_would_do(user, sheet, answers)
        context["rows"] = [(bout, context["joined"].get(bout.number, [])) for bout in bouts]
        corners = (corner for bout in bouts for corner in bout.corners.all())
        context["ages_unknown"] = len(
            {c.person for c in corners if not (c.is_child or (c.profile and c.profile.birth_date))}
        )
    return render(request, "registry/shows/sheet.html", context, status=refusal.status if refusal else 200)


def _decide(request: HttpRequest, sheet: ShowSheet, answers: dict[str, str]) -> str:
    """Make the decision whose button was pressed, and say what it did. Other buttons only look again."""
    user, reason = actor(request), request.POST.get("reason", "")
    if "approve" in request.POST:
        reviewing.approve(user, sheet, answers)
        return _("The results are published, and on every fighter's record.")
    if "send_back" in request.POST:
        reviewing.send_back(user, sheet, reason)
        return _("The sheet has gone back to its promoter.")
    if "revoke" in request.POST:
        reviewing.revoke(user, sheet, reason)
        return _("The sheet is revoked.")
    return ""


def _what_it_would_do(user: User, sheet: ShowSheet, answers: dict[str, str]) -> dict[str, Any]:
    try:
        review = reviewing.review_of(user, sheet, answers)
    except Refused as error:
        return {"obstacle": error, "joined": {}}
    return {
        "form": QuestionsForm(review.findings.asked),
        "joined": review.joined,
        "effects": review.effects,
        "earlier": published_results(sheet.show),
    }


@require_http_methods(["GET", "POST"])
@login_required
def trust(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    reviewing.require_administrator(user)
    promoter, refusal = get_object_or_404(Organisation.objects.promoters(), pk=pk), None
    if request.method == "POST":
        try:
            messages.success(request, _set_trust(request, promoter))
        except Refused as error:
            refusal = error
            promoter.refresh_from_db()
        else:
            return redirect("registry:promoter_trust", pk)
    context = {
        "promoter": promoter,
        "refusal": refusal,
        "page": page_of(request, reviewing.verified_by_trust(promoter)),
        "bouts": reviewing.bouts_verified_by_trust(promoter),
    }
    return render(request, "registry/shows/trust.html", context, status=refusal.status if refusal else 200)


def _set_trust(request: HttpRequest, promoter: Organisation) -> str:
    if "trust" in request.POST:
        reviewing.trust(actor(request), promoter)
        return _("Its results will count as soon as they are sent.")
    reason = request.POST.get("reason", "")
    if count := reviewing.distrust(actor(request), promoter, undo="undo" in request.POST, reason=reason):
        message = ngettext(
            "It is not trusted, and the results of %(count)d show are revoked.",
            "It is not trusted, and the results of %(count)d shows are revoked.",
            count,
        )
        return message % {"count": count}
    return _("Its results need a reviewer from now on.")
