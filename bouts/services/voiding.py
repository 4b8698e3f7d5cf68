"""Lets an administrator void a bout that is stuck. Nothing here runs the bout's engine."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from bouts.models import Cancellation, Status
from bouts.services.access import locked_bout
from bouts.services.ending import cancel
from common import audit
from common.errors import Conflict, Forbidden, Refused

LONGEST_REASON = 2000


@transaction.atomic
def void_stuck_bout(administrator: User, bout_id: int, reason: str) -> None:
    """End a live bout with no result. Its event, if any, starts another. Doing so again changes nothing."""
    require_administrator(administrator)
    bout = locked_bout(bout_id)
    if not reason.strip():
        raise Refused.about("reason", _("Say why the bout is being made void."), "required")
    if bout.cancellation == Cancellation.STUCK:
        return
    if bout.status != Status.LIVE:
        raise Conflict(_("Only a bout that is under way can be made void."), code="not_live")
    if not bout.failures and bout.seats.filter(user=administrator).exists():
        raise Conflict(
            _("You are playing in this bout and it is not failing, so ask another administrator."),
            code="own_bout",
        )
    audit.record_each(administrator, "bout.voided", [bout], reason=reason.strip(), failures=bout.failures)
    cancel(bout, Cancellation.STUCK)


def require_administrator(user: User) -> None:
    if not user.is_administrator:
        raise Forbidden(_("Only an administrator can void a bout."))
