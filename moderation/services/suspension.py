"""What a suspension does to an account. `moderation.services.measures` checks, logs and announces it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.tokens import tokens_of
from binders.trades.lapsing import lapse_offers_of
from bouts.services.departing import leave_all_bouts
from common import audit
from common.errors import Conflict
from tournaments import notifications
from tournaments.models import Phase, Tournament
from tournaments.services import entries
from tournaments.services.access import involving
from webhooks.services.switching_off import switch_off_for_suspension

_COLUMNS = ["suspended_at", "suspension_reason", "session_round"]


def suspend(moderator: User, user: User, reason: str) -> None:
    """Shut a locked account out, and take it from wherever other people would wait for it."""
    if user.is_reviewer:
        raise Conflict(_("A reviewer or administrator must lose that role first."), code="has_role")
    # Events before bouts, the order in which everything else locks them.
    unfinished = Tournament.objects.filter(involving(user)).exclude(
        status__in=[Phase.FINISHED, Phase.CANCELLED]
    )
    events = list(unfinished.order_by("pk").select_for_update())
    leave_all_bouts(user)
    for event in events:
        _leave_event(moderator, user, event)
    lapse_offers_of(user)
    tokens_of(user).delete()
    switch_off_for_suspension(moderator, user)
    user.suspended_at, user.suspension_reason = timezone.now(), reason
    # A guest's session is their only way in, so it is refused meanwhile but not ended.
    user.session_round += not user.is_guest
    user.save(update_fields=_COLUMNS)


def lift(user: User) -> None:
    user.suspended_at, user.suspension_reason = None, ""
    user.save(update_fields=_COLUMNS)


def _leave_event(moderator: User, user: User, event: Tournament) -> None:
    """Drop the account's entry. If nobody else could run the event, the moderator becomes an organiser."""
    if entry := user.entries.filter(tournament=event).first():
        entries.drop(user, event.pk, entry.pk)
    event.refresh_from_db()
    if (
        event.status != Phase.FINISHED
        and not event.organisers.filter(suspended_at=None).exclude(pk=user.pk).exists()
    ):
        event.organisers.add(moderator)
        event.save_change()
        audit.record(moderator, "event.appointed", event, user=moderator.pk)
        announce(notifications.APPOINTED, event, [moderator.pk])
