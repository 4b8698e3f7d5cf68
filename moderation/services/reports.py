"""Files reports, and closes them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import Item, announce_all
from common import audit
from common.errors import Conflict, Refused, TooMany
from moderation import notifications
from moderation.models import TEXT_LENGTH, Report, ReportStatus, SubjectKind
from moderation.services.access import require_moderator
from moderation.subjects.base import Subject
from moderation.subjects.lookup import find
from registry.services.validation import required_text

MOST_OPEN = 50
"""About one subject: from one account, or from all visitors together."""
KEPT_FOR = timedelta(days=90)


@transaction.atomic
def file_report(
    reporter: User | None, subject: Subject[Any], reason: str, *, removal: bool = False, contact: str = ""
) -> Report:
    """Store a report, or return the same one if it is open already. A visitor's `reporter` is None."""
    reason = required_text("reason", reason, _("Say what is wrong."), TEXT_LENGTH)
    contact = " ".join(contact.split())
    if removal and subject.kind != SubjectKind.PROFILE:
        raise Refused.about("removal", _("Only the person on a profile can ask for its removal."))
    if removal and not (contact or reporter):
        raise Refused.about(
            "contact", _("Say how to reach you, so that a moderator can check that it is you.")
        )
    alike = open_reports(subject).filter(reporter=reporter, removal=removal)
    if same := alike.filter(reason=reason, contact=contact).first():
        return same
    # Requests for removal are counted apart, so that a flood of reports cannot shut the person out.
    if alike.count() >= MOST_OPEN:
        detail = _("This has been reported many times, and is waiting for a moderator.")
        raise TooMany(detail, retry_after=3600, code="already_reported")
    return Report.objects.create(
        kind=subject.kind,
        subject_id=subject.id,
        concerns_id=subject.owner_id,
        reason=reason,
        removal=removal,
        contact=contact,
        reporter=reporter,
    )


def open_reports(subject: Subject[Any]) -> QuerySet[Report]:
    return Report.objects.filter(kind=subject.kind, subject_id__in=subject.ids, status=ReportStatus.OPEN)


def reports_for(moderator: User) -> QuerySet[Report]:
    """Return the reports that a moderator may read, with requests for removal first and then the oldest.

    Those about their own things would tell them who complained, so only an administrator has these.
    """
    reports = Report.objects.select_related("reporter").order_by("-removal", "id")
    return reports if moderator.is_administrator else reports.exclude(concerns=moderator)


@transaction.atomic
def close_report(moderator: User, report: Report, status: ReportStatus) -> None:
    """Close an open report without a measure: as dismissed, or as acted on in some other way."""
    require_moderator(moderator, find(report.kind, report.subject_id))
    report.refresh_from_db(from_queryset=Report.objects.select_for_update())
    if report.status != ReportStatus.OPEN:
        raise Conflict(_("That report has been closed already."), code="closed")
    close(moderator, [report], status)


def close(moderator: User, reports: Iterable[Report], status: ReportStatus) -> None:
    """Close these locked reports, log that, and tell their senders."""
    reports = list(reports)
    for report in reports:
        report.status, report.closed_at = status, timezone.now()
    Report.objects.bulk_update(reports, ["status", "closed_at"], batch_size=200)
    audit.record_each(moderator, f"report.{status}", reports)
    news = (
        notifications.REPORT_ACTED_ON if status == ReportStatus.ACTED_ON else notifications.REPORT_DISMISSED
    )
    announce_all(Item(news, report, [report.reporter_id], {}) for report in reports if report.reporter_id)


def forget_closed() -> None:
    """Delete the reports that were closed long ago, since they name people and hold their addresses."""
    Report.objects.filter(closed_at__lt=timezone.now() - KEPT_FOR).delete()
