"""Undoing the cut, the last Swiss round, or the start."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from bouts.models import Status
from common import audit
from common.errors import Conflict
from common.models import AuditEntry
from tournaments import notifications
from tournaments.formats.match import How
from tournaments.models import BoutState, EntryStatus, Phase, Seeding, Tournament
from tournaments.models.entry import ABSENT_STATUSES
from tournaments.reports import event_log
from tournaments.services import entries, voiding
from tournaments.services.access import entries_of, lock_to_organise, require_started
from tournaments.services.stored_matches import Draw


@transaction.atomic
def take_back(user: User, event_id: int, start: bool = False, confirm: str = "") -> None:
    """Undo the cut, or else the last Swiss round, or else the start if nothing has been played.

    After a cut or a round, the event waits for you between rounds.
    """
    event = lock_to_organise(user, event_id)
    require_started(event)
    if start or (event.cut_without is None and not event.round):
        _return_to_sign_up(user, event, confirm)
        return
    event.save_change(automatic=False)
    draw = Draw(event)
    event.draft = None
    if event.cut_without is not None:
        draw.facts = replace(draw.facts, cut_without=None)
        draw.settle(user, "event.cut_taken_back", confirm)
    else:
        earlier = {key: match for key, match in draw.stored.items() if match.round < event.round}
        draw.facts = replace(draw.facts, matches=earlier)
        draw.settle(user, "event.round_taken_back", confirm, round=event.round)


def has_been_played(event: Tournament) -> bool:
    """Return whether any match has a played result, or any bout that counts has been fought to its end."""
    fought = event.bouts.exclude(state=BoutState.VOID).filter(bout__status=Status.FINISHED)
    return event.matches.filter(result__how=How.PLAYED.value).exists() or fought.exists()


def _return_to_sign_up(user: User, event: Tournament, confirm: str) -> None:
    if has_been_played(event):
        detail = gettext("Matches have been played, so the start cannot be taken back. Reopen them first.")
        raise Conflict(detail, code="wrong_step")
    gone = list(entries_of(event).filter(status__in=ABSENT_STATUSES))
    would_restart = bool(event.runs_itself and event.starts_at and event.starts_at <= timezone.now())
    effects = [gettext("The event returns to sign-up, and its draw is discarded.")]
    effects += (gettext("%(name)s is out, and comes off the list.") % {"name": each.name} for each in gone)
    if would_restart:
        effects.append(gettext("Its starting time has passed, so it stops being automatic."))
    if event.lists_open:
        effects.append(gettext("The line-ups have been public, and are hidden again."))
    begun = Q(result__how=How.FORFEIT.value) | Q(reports__isnull=False) | Q(bouts__state=BoutState.OPEN)
    lost = {row.pk: row.as_match() for row in event.matches.filter(begun)}
    action = "event.start_taken_back"
    voiding.require_consent(event, confirm, AuditEntry(action=action), voided=lost, effects=effects)

    voiding.stop_bouts(event)
    event.bouts.update(state=BoutState.VOID)
    event.matches.all().delete()
    started = event_log.log_of(event).filter(action="event.started").first()
    changed_by_start: dict[str, Any] = started.data if started else {}
    event.save_change(
        status=Phase.SIGN_UP,
        step="",
        round=0,
        # A number that the start worked out would be too few or too many for another field.
        rounds=None if event.rounds == changed_by_start.get("usual_rounds") else event.rounds,
        automatic=False if would_restart else event.automatic,
        lists_open=False,
        standings=[],
        problem="",
        **dict.fromkeys(("draft", "cut_without", "timer_ends_at", "rules_version")),
    )
    audit.record(user, action, event, voided=[match.key for match in lost.values()])
    for entry in gone:
        entries.remove(user, event, entry, keep_link=entry.status == EntryStatus.DROPPED)
    _restore_places(event, changed_by_start)
    everybody = entries_of(event).exclude(status=EntryStatus.INVITED)
    notifications.tell(notifications.START_TAKEN_BACK, event, everybody)


def _restore_places(event: Tournament, changed_by_start: dict[str, Any]) -> None:
    """Give back the places that check-in took away at the start."""
    entered, waiting = EntryStatus.ENTERED, EntryStatus.WAITING
    event.entries.filter(pk__in=changed_by_start.get("moved_up", []), status=entered).update(status=waiting)
    event.entries.filter(pk__in=changed_by_start.get("missing", []), status=waiting).update(status=entered)
    seeded_afresh = event.entries.filter(status=waiting) if event.seeding == Seeding.HAND else event.entries
    seeded_afresh.update(seed=None)
    entries.fill_places(event)
