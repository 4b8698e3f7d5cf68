"""Finding an event and its parts, and who may see or change them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from django.db.models import Count, Model, Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.services.standing import require_not_suspended
from common.errors import Conflict, Forbidden, NotFound
from tournaments.models import Entry, LeagueMember, Phase, StoredMatch, Tournament
from tournaments.models.entry import FIELD_STATUSES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

M = TypeVar("M", bound=Model)
_NO_EVENT = _("There is no event %(id)s.")


def find_row(rows: QuerySet[M], pk: int, missing: "StrOrPromise") -> M:
    """Return the row with this id, or raise `NotFound` with the message `missing`, which takes the `id`."""
    row = rows.filter(pk=pk).first()
    if row is None:
        raise NotFound(missing % {"id": pk})
    return row


def event_to_show(event_id: int) -> Tournament:
    return find_row(Tournament.objects.all(), event_id, _NO_EVENT)


def event_without_standings(event_id: int) -> Tournament:
    """Return an event whose standings are read only if they are wanted, since they may be long."""
    return find_row(Tournament.objects.defer("standings"), event_id, _NO_EVENT)


def events_to_list() -> QuerySet[Tournament]:
    """Return all events, newest first, with their `field_size` and without their large columns."""
    field = Count("entries", filter=Q(entries__status__in=FIELD_STATUSES))
    return Tournament.objects.defer("standings", "draft").annotate(field_size=field).order_by("-id")


def listable_to(user: User | None) -> Q:
    """Return a filter that leaves out the events that a moderator has hidden, unless the user is in them."""
    return Q(hidden=False) | involving(user) if user else Q(hidden=False)


def involving(user: User) -> Q:
    """Return a filter for the events that the user has entered or organises."""
    return Q(pk__in=user.entries.values("tournament")) | Q(pk__in=user.organised.values("pk"))


def lock_event(event_id: int) -> Tournament:
    """Return the event, with its row locked until the transaction ends."""
    return find_row(Tournament.objects.select_for_update(), event_id, _NO_EVENT)


def lock_to_change(event_id: int) -> Tournament:
    """Lock and return the event, refusing one that was cancelled."""
    event = lock_event(event_id)
    if event.status == Phase.CANCELLED:
        raise Conflict(gettext("This event was cancelled."), code="cancelled")
    return event


def lock_to_organise(user: User, event_id: int) -> Tournament:
    """Lock and return the event, refusing one that was cancelled or that the user does not organise."""
    event = lock_to_change(event_id)
    require_organiser(event, user)
    return event


def organises(event: Tournament, user: User | None) -> bool:
    return user is not None and event.organisers.filter(pk=user.pk).exists()


def require_organiser(event: Tournament, user: User | None) -> None:
    if not organises(event, user):
        raise Forbidden(gettext("Only this event's organisers can do that."), code="not_organiser")


def require_not_started(event: Tournament) -> None:
    if not event.is_ahead:
        raise Conflict(gettext("The event has already started."), code="started")


def require_started(event: Tournament) -> None:
    if not event.is_drawn:
        raise Conflict(gettext("The event has not started."), code="not_started")


def require_unfinished(event: Tournament) -> None:
    if event.status == Phase.FINISHED:
        raise Conflict(gettext("The event is over."), code="finished")


def entries_of(event: Tournament) -> QuerySet[Entry]:
    return event.entries.select_related("user").defer("lineup")


def entries_by_id(event: Tournament, ids: Iterable[int | None]) -> dict[int, Entry]:
    return entries_of(event).in_bulk({id for id in ids if id})


def entry_in(event: Tournament, entry_id: int) -> Entry:
    return find_row(
        event.entries.select_related("user"), entry_id, _("There is no entry %(id)s in this event.")
    )


def own_entry(event: Tournament, user: User | None) -> Entry | None:
    return event.entries.select_related("user").filter(user=user).first() if user else None


def match_in(event: Tournament, match_id: int) -> StoredMatch:
    return find_row(event.matches.all(), match_id, _("There is no match %(id)s in this event."))


def may_see_list(event: Tournament, entry: Entry, user: User | None) -> bool:
    is_own = user is not None and entry.user_id == user.pk
    return is_own or (event.lists_open and entry.is_in_field) or organises(event, user)


def guest_by_key(key: str) -> Entry | LeagueMember:
    """Return what a guest's private link opens, or raise `NotFound`.

    For a league's guest that is the event that they are playing or will play, or else the league.
    """
    entries = Entry.objects.select_related("user", "tournament").filter(key=key).exclude(key="")
    members = LeagueMember.objects.select_related("user", "league").filter(key=key).exclude(key="")
    current = entries.exclude(tournament__status__in=[Phase.FINISHED, Phase.CANCELLED])
    current = current.alias(is_on=Q(tournament__status=Phase.RUNNING)).order_by("-is_on", "id")
    entry = current.first() or members.last() or entries.last()
    if not (entry and entry.is_guest and entry.user and entry.user.is_active):
        raise NotFound(
            gettext(
                "This link opens nothing now. Ask the organiser for a new one, "
                "or log in if you gave the account a password."
            )
        )
    require_not_suspended(entry.user)
    return entry
