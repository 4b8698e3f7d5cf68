"""Lets a reviewer approve, send back or revoke a sheet, and an administrator trust a promoter."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Conflict, Forbidden, Refused
from registry.enums import STANDING
from registry.imports.findings import Findings
from registry.models import Organisation, RecordEntry, ShowBout, ShowSheet
from registry.models.shows import SheetStatus
from registry.organisations.access import lock_organisation, require_outside_reviewer
from registry.review.previews import CareerEffect, effects_of
from registry.services.access import own_profile_ids, require_reviewer
from registry.services.validation import required_text
from registry.shows import notifications
from registry.shows.access import lock_sheet
from registry.shows.records import Approval, people_in, published_results, revoke_sheets


class Review(NamedTuple):
    """What approving a sheet would do, and what must be answered first."""

    findings: Findings
    joined: dict[int, list[RecordEntry]]
    """The fighters' own entries that each bout would take the place of, by its number."""
    effects: list[CareerEffect]


def waiting_for(reviewer: User) -> QuerySet[ShowSheet]:
    """Return the sheets that wait for this reviewer, oldest first."""
    waiting = ShowSheet.objects.filter(status=SheetStatus.PENDING).select_related("show__promoter")
    waiting = waiting.filter(show__promoter__status__in=STANDING)
    return waiting.exclude(show__promoter__in=reviewer.organisations.all()).order_by("sent_at", "pk")


@transaction.atomic
def review_of(reviewer: User, sheet: ShowSheet, answers: Mapping[str, str]) -> Review:
    """Approve the sheet with these answers, say what came of it, and roll it back."""
    findings = Findings(answers)
    approval = _begin(reviewer, ShowSheet.objects.get(pk=sheet.pk), findings)
    effects = effects_of(approval.write, approval.people, preview=True)
    return Review(findings, {bout.number: its for bout, its in approval.joined.items()}, effects)


@transaction.atomic
def approve(reviewer: User, sheet: ShowSheet, answers: Mapping[str, str] | None = None) -> None:
    """Verify every bout of a waiting sheet, or none. It verifies nobody's identity, and no title."""
    findings = Findings(answers or {})
    approval = _begin(reviewer, sheet, findings)
    if not sheet.show.promoter.is_verified:
        raise Conflict(_("Its promoter is not verified. Review the promoter first."), code="unverified")
    approval.write()
    if findings.errors:
        message = _("Something must be settled first. %(question)s") % {"question": findings.errors[0].reason}
        raise Conflict(message, code="unsettled")
    _published(reviewer, sheet, "sheet.approved")


def _begin(reviewer: User, sheet: ShowSheet, findings: Findings) -> Approval:
    require_outside_reviewer(reviewer, sheet.show.promoter)
    approval = Approval(reviewer, lock_sheet(sheet, SheetStatus.PENDING), findings)
    require_reviewer(reviewer, approval.people)
    return approval


def _published(actor: User, sheet: ShowSheet, action: str) -> None:
    audit.record(actor, action, sheet, bouts=sheet.bouts.count())
    notifications.tell_managers(notifications.APPROVED, sheet.show)


def approve_by_trust(sender: User, sheet: ShowSheet) -> None:
    """Publish a waiting sheet if its promoter is trusted and it needs no reviewer. The caller locks it.

    It needs one if it raises a question, corrects what a reviewer decided, or has a manager's own fighter.
    """
    promoter = sheet.show.promoter
    if not (promoter.trusted and promoter.is_verified):
        return
    earlier = published_results(sheet.show)
    refused = sheet.show.sheets.filter(status__in=[SheetStatus.REJECTED, SheetStatus.REVOKED])
    if (earlier and not earlier.by_trust) or refused.filter(kind=sheet.kind).exists():
        return
    with transaction.atomic():
        findings, sheet.by_trust = Findings({}), True
        approval = Approval(sender, sheet, findings)
        approval.write()
        is_own = any(own_profile_ids(manager) & approval.people for manager in promoter.managers.all())
        _published(sender, sheet, "sheet.verified_by_trust")
        transaction.set_rollback(is_own or bool(findings.errors))
    sheet.refresh_from_db()


@transaction.atomic
def send_back(reviewer: User, sheet: ShowSheet, reason: str) -> None:
    """Refuse a waiting sheet. No record changes, and any earlier results stand."""
    require_outside_reviewer(reviewer, sheet.show.promoter)
    lock_sheet(sheet, SheetStatus.PENDING)
    sheet.status, sheet.reason = SheetStatus.REJECTED, _required_reason(reason)
    sheet.save()
    audit.record_each(reviewer, "sheet.sent_back", [sheet], reason=sheet.reason)
    notifications.tell_managers(notifications.SENT_BACK, sheet.show)


@transaction.atomic
def revoke(reviewer: User, sheet: ShowSheet, reason: str) -> None:
    """Take a published bill off its page, or published results off their page and every record."""
    require_outside_reviewer(reviewer, sheet.show.promoter)
    lock_sheet(sheet, SheetStatus.PUBLISHED)
    require_reviewer(reviewer, people_in([sheet]))
    revoke_sheets(reviewer, [sheet], _required_reason(reason), with_titles=True)


def _required_reason(reason: str) -> str:
    return required_text("reason", reason, _("Give a reason. The promoter will read it."))


def verified_by_trust(promoter: Organisation) -> QuerySet[ShowSheet]:
    """Return the promoter's results that stand with no reviewer's word."""
    sheets = ShowSheet.objects.filter(show__promoter=promoter, status=SheetStatus.PUBLISHED, by_trust=True)
    return sheets.select_related("show__promoter")


def bouts_verified_by_trust(promoter: Organisation) -> int:
    return ShowBout.objects.filter(sheet__in=verified_by_trust(promoter), owns_entry=True).count()


def require_administrator(user: User) -> None:
    if not user.is_administrator:
        raise Forbidden(_("Only an administrator decides which promoters are trusted."))


@transaction.atomic
def trust(administrator: User, promoter: Organisation) -> None:
    """Let the results that a promoter sends from now on count at once."""
    require_administrator(administrator)
    require_outside_reviewer(administrator, lock_organisation(promoter))
    if promoter.is_gym or not promoter.is_verified:
        raise Conflict(_("Only a verified promoter can be trusted."), code="unverified")
    _set_trust(administrator, promoter, trusted=True)


@transaction.atomic
def distrust(administrator: User, promoter: Organisation, *, undo: bool, reason: str = "") -> int:
    """Stop trusting a promoter. With `undo`, revoke the results that stand on trust, and say how many."""
    require_administrator(administrator)
    sheets = list(verified_by_trust(lock_organisation(promoter))) if undo else []
    if not (promoter.trusted or sheets):
        raise Refused(_("This promoter is not trusted, and there is nothing to undo."), code="not_trusted")
    _set_trust(administrator, promoter, trusted=False)
    if sheets:
        revoke_sheets(administrator, sheets, _required_reason(reason), with_titles=False)
    return len(sheets)


def _set_trust(administrator: User, promoter: Organisation, *, trusted: bool) -> None:
    if promoter.trusted == trusted:
        return
    promoter.trusted = trusted
    promoter.save()
    news = notifications.TRUSTED if trusted else notifications.DISTRUSTED
    audit.record(administrator, news.code, promoter)
    announce(news, promoter, promoter.managers.values_list("pk", flat=True))
