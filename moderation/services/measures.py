"""Renames, hides and suspends, and undoes each. All have a reason, a notice and a line in the audit log."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Conflict, Refused
from moderation import notifications
from moderation.models import Action, Measure, ReportStatus
from moderation.services import reports, suspension
from moderation.services.access import require_moderator, required_reason
from moderation.subjects.base import Subject, Values
from moderation.subjects.lookup import subject_or_404

_LOGGED_AS = {
    Action.RENAME: ("moderation.renamed", "moderation.name_restored"),
    Action.HIDE: ("moderation.hidden", "moderation.shown_again"),
    Action.HIDE_PHOTO: ("moderation.photo_hidden", "moderation.photo_shown_again"),
    Action.SUSPEND: ("account.suspended", "account.suspension_lifted"),
}


@transaction.atomic
def take_measure(
    moderator: User,
    subject: Subject[Any],
    action: Action,
    reason: str,
    *,
    field: str = "name",
    text: str = "",
) -> Measure:
    """Take a measure, and close the reports that it answers. `field` and `text` are for a renaming."""
    subject.lock()
    require_moderator(moderator, subject)
    reason = required_reason(reason)
    if action not in subject.actions:
        choices = ", ".join(subject.actions)
        raise Refused.about("action", _("For this, choose from %(choices)s.") % {"choices": choices})
    if not subject.offers(action):
        raise Conflict(_("That has been done already, or there is nothing to do it to."), code="not_needed")
    after = _values_for(subject, action, field, text)
    before = subject.read(after)
    if action == Action.SUSPEND:
        suspension.suspend(moderator, subject.row, reason)
    elif before == after:
        raise Refused.about("text", _("That is what it says already."))
    else:
        subject.write(after)
    measure = Measure.objects.create(
        kind=subject.kind,
        subject_id=subject.id,
        concerns_id=subject.owner_id,
        action=action,
        before=before,
        after=after,
        reason=reason,
        moderator=moderator,
    )
    audit.record_each(moderator, _LOGGED_AS[action][0], [subject.row], reason=reason, measure=measure.pk)
    announce(notifications.MEASURE_TAKEN, measure, subject.account_ids())
    answered = reports.open_reports(subject).select_for_update()
    # Only hiding answers somebody who has asked to be removed.
    reports.close(
        moderator,
        answered if action == Action.HIDE else answered.filter(removal=False),
        ReportStatus.ACTED_ON,
    )
    return measure


def _values_for(subject: Subject[Any], action: Action, field: str, text: str) -> Values:
    match action:
        case Action.RENAME if field not in subject.texts:
            choices = ", ".join(subject.texts)
            raise Refused.about("field", _("For this, choose from %(choices)s.") % {"choices": choices})
        case Action.RENAME:
            return subject.renamed(field, text.strip())
        case Action.HIDE:
            return subject.hidden()
        case Action.HIDE_PHOTO:
            return {"photo_hidden": True}
        case Action.SUSPEND:
            return {}


def measures_on(subject: Subject[Any]) -> QuerySet[Measure]:
    return Measure.objects.filter(kind=subject.kind, subject_id__in=subject.ids)


@transaction.atomic
def undo(moderator: User, measure: Measure, reason: str = "") -> None:
    """Put back what a measure changed, unless that has changed again since."""
    subject = subject_or_404(measure.kind, measure.subject_id)
    subject.lock()
    require_moderator(moderator, subject)
    measure.refresh_from_db()
    if measure.undone_at:
        raise Conflict(_("That has been undone already."), code="undone")
    if subject.read(measure.after) != measure.after:
        raise Conflict(_("It has changed again since, so this cannot be undone."), code="changed")
    if measure.action == Action.SUSPEND:
        suspension.lift(subject.row)
    else:
        subject.write(measure.before)
    measure.undone_at = timezone.now()
    measure.save(update_fields=["undone_at"])
    logged_as = _LOGGED_AS[Action(measure.action)][1]
    audit.record_each(moderator, logged_as, [subject.row], reason=reason.strip(), measure=measure.pk)
    announce(notifications.MEASURE_UNDONE, measure, subject.account_ids())
