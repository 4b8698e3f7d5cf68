"""Moderation's part in the export and the deletion of an account."""

from django.db.models import Q

from accounts.models import Block, User
from common.models import AuditReason
from moderation.models import Action, Measure, Report, ReportStatus, SubjectKind
from moderation.services import suspension
from moderation.services.blocking import blocks_of


def moderation_of(user: User) -> dict[str, object]:
    """Return whom the account blocks, its reports, and the measures against it.

    Other people's reports and blocks are left out, since they would tell who made them.
    """
    about = ("kind", "subject_id", "created_at", "reason")
    return {
        "blocked": [
            {"username": each.blocked.username, "since": each.created_at} for each in blocks_of(user)
        ],
        "reports": list(user.reports.values(*about, "removal", "contact", "status")),
        "measures": list(
            Measure.objects.filter(concerns=user).values(*about, "action", "before", "after", "undone_at")
        ),
    }


def forget_account(user: User) -> None:
    """Delete what names an account that is being deleted. What it made and others still see stays hidden."""
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    user.former_names.all().delete()
    suspension.lift(user)
    user.reports.exclude(status=ReportStatus.OPEN).delete()
    user.reports.update(reporter=None, contact="")
    # Events and leagues outlive their owners, and a moderator must be able to show a hidden profile again.
    lasting = Q(kind__in=[SubjectKind.EVENT, SubjectKind.LEAGUE])
    Report.objects.filter(concerns=user).exclude(lasting).delete()
    measures = Measure.objects.filter(concerns=user)
    AuditReason.objects.filter(entry__data__measure__in=list(measures.values_list("pk", flat=True))).delete()
    measures.exclude(lasting | Q(kind=SubjectKind.PROFILE, action=Action.HIDE)).delete()
    measures.update(concerns=None, reason="")
    Report.objects.filter(concerns=user).update(concerns=None)
