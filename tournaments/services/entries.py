"""Joining an event and leaving it: invitations, check-in, the waiting list, drops and late entries."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.services.lookup import user_named
from accounts.services.standing import require_available
from common import audit
from common.api.requests import validated
from common.errors import Conflict, Forbidden, Refused
from common.names import require_name
from games.dice import Dice
from games.text import fold
from tournaments import notifications
from tournaments.leagues import enrolment
from tournaments.models import Entry, EntryStatus, Phase, Tournament
from tournaments.models.entry import new_key, stored_bot_name
from tournaments.reports import event_log
from tournaments.services import access, counting, results
from tournaments.services.access import entries_of, entry_in, lock_to_change, lock_to_organise
from tournaments.services.stored_matches import Draw

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_NO_LINEUP_FOR_BOTS = _(
    "Bots bring no line-up of their own, and the default is outside this event's limits. %(reason)s"
)


@transaction.atomic
def join(user: User, event_id: int, data: Mapping[str, Any]) -> Entry:
    """Sign up, accept an invitation, or change your line-up. After the start, this asks for a late entry."""
    event = lock_to_change(event_id)
    access.require_unfinished(event)
    entry = access.own_entry(event, user)
    if entry is None and event.hidden:
        raise Forbidden(gettext("A moderator has hidden this event, so it takes no sign-ups."), code="hidden")
    if entry is None and event.by_invitation:
        raise Forbidden(
            gettext("This event is by invitation. Ask its organiser for one."), code="not_invited"
        )
    if entry is None:
        require_room(event, 1)
        entry = _new_entry(event, user)
    if choices := validated(event.adapter.entry_form, data):
        if event.is_drawn and entry.is_in_field and entry.lineup is not None:
            raise Conflict(gettext("The event has started, so your line-up is final."), code="lineup_final")
        entry.lineup = event.adapter.event_lineup(user, choices, event.terms, Dice(event.salt, user.pk)).data
        entry.lineup_name, entry.lineup_choices = event.adapter.name_lineup(user, choices), choices
    action = "event.lineup_entered"
    if entry.status == EntryStatus.INVITED:
        action, entry.status, entry.joined_at = "event.joined", EntryStatus.WAITING, timezone.now()
        entry.checked_in = event.status != Phase.SIGN_UP
        if event.is_drawn:
            notifications.tell_organisers(notifications.LATE_ENTRY_ASKED, event)
    entry.save()
    enrolment.enrol(event, [entry])
    audit.record(user, action, event, entry=entry.pk)
    fill_places(event, [entry])
    return entry


@transaction.atomic
def invite(user: User, event_id: int, usernames: Sequence[str]) -> None:
    """Invite accounts by name. Each takes a place by joining."""
    event = lock_to_organise(user, event_id)
    access.require_unfinished(event)
    known = set(event.entries.values_list("user", flat=True))
    users = [each for each in dict.fromkeys(map(user_named, usernames)) if each.pk not in known]
    for each in users:
        require_available(each)
    require_room(event, len(users))
    invited = Entry.objects.bulk_create(
        Entry(tournament=event, user=each, status=EntryStatus.INVITED) for each in users
    )
    notifications.tell(notifications.INVITED, event, invited)
    event.save_change()
    audit.record(user, "event.invited", event, entries=[entry.pk for entry in invited])


@transaction.atomic
def add_bots(user: User, event_id: int, bot: str, count: int = 1, confirm: str = "") -> None:
    """Add bots of one level to an online event."""
    event = lock_to_organise(user, event_id)
    if not event.is_online:
        raise Refused(gettext("Bots play only online."), code="bots_online")
    if bot not in event.adapter.game.bots:
        raise Refused(
            gettext("%(game)s has no %(bot)s bot.") % {"game": event.adapter.game.name, "bot": bot},
            code="unknown_bot",
        )
    require_room(event, count)
    require_default_lineup(event, _NO_LINEUP_FOR_BOTS)
    taken = set(event.entries.values_list("display_name", flat=True))
    names = (stored_bot_name(bot, number) for number in range(1, len(taken) + count + 1))
    free = [name for name in names if name not in taken][:count]
    add(user, event, [Entry(bot=bot, display_name=name, checked_in=True) for name in free], confirm)


def add(user: User, event: Tournament, newcomers: Sequence[Entry], confirm: str) -> None:
    """Add an organiser's guests or bots. They queue for places before the start, and go straight in after."""
    access.require_unfinished(event)
    for entry in newcomers:
        entry.tournament, entry.status = event, EntryStatus.WAITING
        entry.checked_in |= event.status != Phase.SIGN_UP
    Entry.objects.bulk_create(newcomers)
    enrolment.enrol(event, newcomers)
    if event.is_drawn:
        _enter_late(user, event, newcomers, confirm)
    else:
        audit.record(user, "event.added", event, entries=[entry.pk for entry in newcomers])
        fill_places(event, newcomers)


@transaction.atomic
def check_in(user: User, event_id: int, entry_id: int, present: bool = True) -> None:
    """Check in, as the entrant once check-in is open or as an organiser."""
    event, entry, is_organiser = _own_or_organised(user, event_id, entry_id)
    access.require_not_started(event)
    if entry.status == EntryStatus.INVITED:
        raise Conflict(gettext("The invitation has not been accepted yet."), code="not_entered")
    if not is_organiser and event.status != Phase.CHECK_IN:
        raise Conflict(gettext("Check-in has not opened yet."), code="no_check_in")
    event.entries.filter(pk=entry.pk).update(checked_in=present)
    event.save_change()
    audit.record(user, "event.checked_in" if present else "event.checked_out", event, entry=entry.pk)


@transaction.atomic
def check_in_all(user: User, event_id: int) -> None:
    """Check in everybody who has a place, as an organiser."""
    event = lock_to_organise(user, event_id)
    access.require_not_started(event)
    missing = event.entries.filter(status=EntryStatus.ENTERED, checked_in=False)
    audit.record(user, "event.checked_in", event, entries=list(missing.values_list("pk", flat=True)))
    missing.update(checked_in=True)
    event.save_change()


@transaction.atomic
def drop(user: User, event_id: int, entry_id: int, confirm: str = "", *, for_good: bool = False) -> None:
    """Leave, or remove somebody as an organiser.

    After the start, a result that has been reported stands, and their other open matches are walkovers.
    """
    event, entry, _ = _own_or_organised(user, event_id, entry_id)
    access.require_unfinished(event)
    is_own = entry.user_id == user.pk
    if not is_own and not entry.is_absent:
        notifications.tell(notifications.TAKEN_OUT, event, [entry])
    if event.is_ahead or not entry.is_in_field:
        remove(user, event, entry, keep_link=is_own and not for_good)
        fill_places(event)
    elif entry.status == EntryStatus.ENTERED:
        _take_out(user, event, entry, EntryStatus.DROPPED, "event.dropped", confirm)


def remove(user: User, event: Tournament, entry: Entry, *, keep_link: bool) -> None:
    """Take away an entry that has no matches. A guest who keeps their link can use it to sign up again."""
    guest = {"guest": entry.user_id} if entry.is_guest else {}
    audit.record(user, "event.removed", event, entry=entry.pk, **guest)
    if guest and keep_link:
        event.entries.filter(pk=entry.pk).update(status=EntryStatus.INVITED, checked_in=False, seed=None)
    else:
        entry.delete()


@transaction.atomic
def disqualify(user: User, event_id: int, entry_id: int, confirm: str = "") -> None:
    """Put an entrant out, and last in the standings. Their open matches are walkovers."""
    event = lock_to_organise(user, event_id)
    access.require_started(event)
    entry = entry_in(event, entry_id)
    if not entry.is_in_field:
        raise Conflict(gettext("%(name)s is not in the draw.") % {"name": entry.name}, code="not_entered")
    _take_out(user, event, entry, EntryStatus.DISQUALIFIED, "event.disqualified", confirm)
    notifications.tell(notifications.DISQUALIFIED, event, [entry])


@transaction.atomic
def set_club(user: User, event_id: int, entry_id: int, club: str) -> None:
    """Give an entrant a club, or none. A draw that has been made does not change."""
    event = lock_to_organise(user, event_id)
    entry = entry_in(event, entry_id)
    require_name("club", club)
    club = " ".join(club.split())
    event.entries.filter(pk=entry.pk).update(club=club)
    if event.league:
        event.league.members.filter(user=entry.user_id or 0).update(club=club)
    event.save_change()
    audit.record(user, "event.club_changed", event, entry=entry.pk)


@transaction.atomic
def admit(user: User, event_id: int, entry_id: int, confirm: str = "") -> None:
    """Reinstate somebody who is out, or take somebody off the waiting list, whatever the cap."""
    event = lock_to_organise(user, event_id)
    entry = entry_in(event, entry_id)
    if entry.status == EntryStatus.INVITED and not entry.is_guest_who_left:
        raise Conflict(gettext("The invitation has not been accepted yet."), code="not_entered")
    if entry.status == EntryStatus.ENTERED:
        return
    if entry.user and not entry.user.is_active:
        raise Conflict(gettext("That entrant has deleted their account."), code="deleted_account")
    if entry.user:
        require_available(entry.user)
    if entry.is_absent:
        event.entries.filter(pk=entry.pk).update(status=EntryStatus.ENTERED)
        Draw(event).settle(user, "event.reinstated", confirm, entry=entry.pk)
    elif event.is_drawn:
        _enter_late(user, event, [entry], confirm)
    else:
        event.entries.filter(pk=entry.pk).update(status=EntryStatus.ENTERED)
        event.save_change()
        audit.record(user, "event.added", event, entries=[entry.pk])
    notifications.tell(notifications.ADMITTED, event, [entry])


def require_room(event: Tournament, more: int) -> None:
    """Refuse if this many more entries would pass the format's limit.

    Invitations and the waiting list count, so that everybody on them could be given a place.
    """
    event.plan.check_room(event.entries.count() + more)


def require_default_lineup(event: Tournament, refusal: "StrOrPromise") -> None:
    """Refuse if the game's default line-up is illegal in this event. `refusal` takes the `reason`."""
    try:
        event.adapter.event_lineup(None, {}, event.terms, Dice(event.salt))
    except Refused as error:
        raise Refused(refusal % {"reason": error.detail}, code="no_default_lineup") from error


def fill_places(
    event: Tournament, newcomers: Sequence[Entry] = (), *, present_only: bool = False
) -> list[int]:
    """Before the start, give the free places to those who have waited longest, and return their ids."""
    event.save_change()
    if not event.is_ahead:
        return []
    waiting = entries_of(event).filter(status=EntryStatus.WAITING)
    if present_only:
        waiting = waiting.filter(checked_in=True)
    if event.cap:
        waiting = waiting[: max(0, event.cap - event.entries.filter(status=EntryStatus.ENTERED).count())]
    promoted = set(waiting)
    event.entries.filter(pk__in=[entry.pk for entry in promoted]).update(status=EntryStatus.ENTERED)
    for entry in newcomers:
        if entry in promoted:
            entry.status = EntryStatus.ENTERED
    notifications.tell(notifications.MOVED_UP, event, promoted.difference(newcomers))
    return sorted(entry.pk for entry in promoted)


def close_check_in(event: Tournament) -> dict[str, list[int]]:
    """Give the places of those who have not checked in to those waiting who have, and return who they are."""
    missing = entries_of(event).filter(status=EntryStatus.ENTERED, checked_in=False)
    ids = [entry.pk for entry in missing]
    notifications.tell(notifications.CHECK_IN_MISSED, event, missing)
    missing.update(status=EntryStatus.WAITING)
    return {"missing": ids, "moved_up": fill_places(event, present_only=True)}


def _own_or_organised(user: User, event_id: int, entry_id: int) -> tuple[Tournament, Entry, bool]:
    """Lock the event for the entrant or an organiser, and return it, the entry and whether they organise."""
    event = lock_to_change(event_id)
    entry = entry_in(event, entry_id)
    if entry.user_id != user.pk:
        access.require_organiser(event, user)
    return event, entry, access.organises(event, user)


def _take_out(
    user: User, event: Tournament, entry: Entry, status: EntryStatus, action: str, confirm: str
) -> None:
    """Drop or disqualify an entrant from an event that has started."""
    if event.is_online:
        # A bout that has just been won must not become a walkover because the worker has yet to count it.
        counting.count_ended(event)
    event.entries.filter(pk=entry.pk).update(status=status)
    draw = Draw(event)
    results.uphold_reports(draw, entry)
    draw.settle(user, action, confirm, entry=entry.pk)


def _new_entry(event: Tournament, user: User) -> Entry:
    """Return an unsaved entry. A guest keeps their name if it is free, and has a link if they had one."""
    entry = Entry(tournament=event, user=user, status=EntryStatus.INVITED)
    member = event.league.members.filter(user=user).first() if event.league else None
    entry.club = member.club if member else ""
    if user.is_guest and user.guest_name:
        if fold(user.guest_name) not in {fold(other.name) for other in entries_of(event)}:
            entry.display_name = user.guest_name
        # A link logs in to the account, so another event's organisers must not be given one.
        if member:
            entry.key = member.key
        elif event_log.log_of(event).filter(action="event.removed", data__guest=user.pk).exists():
            entry.key = new_key()
    return entry


def _enter_late(user: User, event: Tournament, late: Sequence[Entry], confirm: str) -> None:
    access.require_unfinished(event)
    if event.cut_without is not None:
        raise Conflict(gettext("The cut has been made, so it is too late to enter."), code="cut_made")
    last = event.entries.aggregate(last=Max("seed"))["last"]
    for seed, entry in enumerate(late, last + 1):
        entry.seed, entry.status, entry.checked_in = seed, EntryStatus.ENTERED, True
    Entry.objects.bulk_update(late, ["seed", "status", "checked_in"], batch_size=100)
    Draw(event).settle(user, "event.entered_late", confirm, entries=[entry.pk for entry in late])
